#include "io/fbx/file.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/scalar.h"
#include "io/common/base64.h"
#include "io/fbx/syntax.h"

enum { NUMBERS_PER_BYTE = 256, NUMBERS_IN_ANY_FILE = 1 << 24 };

void pt_fbx_fail(pt_fbx_file *file, const char *format, ...)
{
    if (file->failed) {
        return;
    }
    char message[sizeof file->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    pt_error_set(file->error, PT_BAD_INPUT, "%s", message);
    file->failed = true;
}

bool pt_fbx_check(pt_fbx_file *file, pt_status status)
{
    file->failed |= status != PT_OK;
    return !file->failed;
}

bool pt_fbx_charge_budget(pt_fbx_file *file, int64_t numbers)
{
    if (numbers > file->budget) {
        pt_fbx_fail(file, "it unpacks to more than the limit of %d numbers and %d for each of its bytes",
                    NUMBERS_IN_ANY_FILE, NUMBERS_PER_BYTE);
    }
    file->budget -= file->failed ? 0 : numbers;
    return !file->failed;
}

void *pt_fbx_allocate(pt_fbx_file *file, pt_arena *arena, int count, size_t element_size)
{
    void *elements = file->failed ? NULL : pt_arena_allocate_zeroed(arena, count, element_size);
    return pt_fbx_check_memory(file, elements != NULL) ? elements : NULL;
}

pt_fbx_record *pt_fbx_add_record(pt_fbx_tree_builder *builder, pt_token name, pt_fbx_values values)
{
    pt_fbx_record *record = pt_fbx_allocate(builder->file, &builder->file->arena, 1, sizeof *record);
    if (record) {
        *record = (pt_fbx_record){.name = name, .values = values};
        *builder->links[builder->depth] = record;
        builder->links[builder->depth] = &record->next;
    }
    return record;
}

void pt_fbx_enter_record(pt_fbx_tree_builder *builder, pt_fbx_record *record)
{
    if (builder->depth + 1 == PT_FBX_MAX_DEPTH) {
        pt_fbx_fail(builder->file, "its records nest past the limit of %d levels", PT_FBX_MAX_DEPTH);
        return;
    }
    builder->depth++;
    builder->parents[builder->depth] = record;
    builder->links[builder->depth] = &record->children;
}

void pt_fbx_file_open(pt_fbx_file *file, const uint8_t *bytes, size_t size, pt_error *error)
{
    *file = (pt_fbx_file){.bytes = bytes,
                          .size = size,
                          .is_binary = pt_fbx_is_binary(bytes, size),
                          .budget = NUMBERS_IN_ANY_FILE + NUMBERS_PER_BYTE * (int64_t)size,
                          .error = error};
    pt_fbx_tree_builder builder = {file, 0, {&file->root}, {&file->root.children}};
    if (file->is_binary) {
        pt_fbx_parse_binary(&builder);
    } else {
        pt_fbx_parse_ascii(&builder);
    }
}

int pt_fbx_compare(pt_token a, pt_token b)
{
    const int shared = pt_min(a.length, b.length);
    const int order = shared > 0 ? memcmp(a.text, b.text, (size_t)shared) : 0;
    return order ? order : a.length - b.length;
}

const pt_fbx_record *pt_fbx_child(const pt_fbx_record *record, const char *name)
{
    const pt_fbx_record *child = pt_fbx_children(record);
    while (child && !pt_fbx_token_equals(child->name, name)) {
        child = child->next;
    }
    return child;
}

pt_fbx_value pt_fbx_real_value(double number)
{
    const double size = fabs(number);
    return (pt_fbx_value){PT_FBX_REAL, size < 9e18 ? (int64_t)number : 0,
                          .real = size <= (double)FLT_MAX ? (float)number : NAN};
}

pt_fbx_value pt_fbx_next_value(pt_fbx_file *file, pt_fbx_values *values)
{
    if (values->next == values->end || file->failed) {
        return (pt_fbx_value){0};
    }
    return file->is_binary ? pt_fbx_next_binary(file, values) : pt_fbx_next_ascii(values);
}

pt_fbx_value pt_fbx_field(pt_fbx_file *file, const pt_fbx_record *record, const char *name)
{
    pt_fbx_values values = pt_fbx_values_of(pt_fbx_child(record, name));
    return pt_fbx_next_value(file, &values);
}

bool pt_fbx_read_bytes(pt_fbx_file *file, const pt_fbx_record *record, pt_buffer *bytes)
{
    pt_fbx_values values = pt_fbx_values_of(record);
    for (pt_fbx_value piece = pt_fbx_next_value(file, &values); piece.kind == PT_FBX_TEXT;
         piece = pt_fbx_next_value(file, &values)) {
        if (file->is_binary) {
            pt_buffer_append(bytes, piece.text.text, (size_t)piece.text.length);
        } else if (pt_base64_decode(piece.text.text, (size_t)piece.text.length, bytes)) {
            return false;
        }
    }
    return true;
}

void pt_fbx_append_text(const pt_fbx_file *file, pt_token text, pt_buffer *buffer)
{
    static const struct {
        pt_token escape;
        char character;
    } ESCAPES[] = {{{"&quot;", 6}, '"'}, {{"&cr;", 4}, '\r'}, {{"&lf;", 4}, '\n'}};
    for (int at = 0; at < text.length; at++) {
        char character = text.text[at];
        for (int i = 0; character == '&' && !file->is_binary && i < PT_COUNT_OF(ESCAPES); i++) {
            const pt_token here = {text.text + at, pt_min(text.length - at, ESCAPES[i].escape.length)};
            if (pt_fbx_compare(here, ESCAPES[i].escape) == 0) {
                character = ESCAPES[i].character;
                at += here.length - 1;
            }
        }
        pt_buffer_append(buffer, &character, 1);
    }
}
