#include "io/fbx/file.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/scalar.h"
#include "base/text.h"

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

void pt_fbx_check(pt_fbx_file *file, pt_status status)
{
    file->failed |= status != PT_OK;
}

pt_status pt_fbx_charge_budget(pt_fbx_file *file, int64_t numbers)
{
    if (numbers > file->budget) {
        pt_fbx_fail(file, "it unpacks to more than the limit of %d numbers and %d for each of its bytes",
                    NUMBERS_IN_ANY_FILE, NUMBERS_PER_BYTE);
    }
    file->budget -= file->failed ? 0 : numbers;
    return pt_fbx_status(file);
}

void *pt_fbx_allocate(pt_fbx_file *file, pt_arena *arena, int count, size_t element_size)
{
    void *elements = file->failed ? NULL : pt_arena_allocate_zeroed(arena, count, element_size);
    return pt_fbx_check_memory(file, elements != NULL) == PT_OK ? elements : NULL;
}

void pt_fbx_file_init(pt_fbx_file *file, const uint8_t *bytes, size_t size, pt_error *error)
{
    *file = (pt_fbx_file){.bytes = bytes,
                          .size = size,
                          .budget = NUMBERS_IN_ANY_FILE + NUMBERS_PER_BYTE * (int64_t)size,
                          .error = error};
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

char *pt_fbx_copy_name(pt_fbx_file *file, pt_token name)
{
    pt_buffer text = {0};
    pt_fbx_append_text(file, name, &text);
    const char *whole = pt_buffer_text(&text);
    char *block = text.failed || file->failed ? NULL : pt_text_printable_block(whole, (int)text.size);
    pt_buffer_release(&text);
    pt_fbx_check_memory(file, block != NULL);
    return block;
}
