#include "io/fbx/values.h"

#include <zlib.h>

#include "io/common/base64.h"
#include "io/fbx/syntax.h"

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

/* Version 7 packs a binary array, often with zlib. Every other array is a list of single values. */
enum { MAX_DEFLATE_RATIO = 1032, MAX_ELEMENTS = 1 << 28 };

typedef enum element_type { FLOATS, INTS, LONGS } element_type;

typedef struct number_array {
    element_type type;
    void *elements;
    int count;
} number_array;

static pt_status allocate_array(pt_fbx_file *file, int64_t count, pt_arena *arena, number_array *into)
{
    if (count > MAX_ELEMENTS) {
        pt_fbx_fail(file, "an array is past the limit of %d numbers", MAX_ELEMENTS);
    }
    if (pt_fbx_charge_budget(file, count) == PT_OK) {
        into->elements =
            pt_arena_allocate(arena, (int)count, into->type == LONGS ? sizeof(int64_t) : sizeof(int));
    }
    return pt_fbx_check_memory(file, into->elements != NULL);
}

static inline void append(number_array *into, pt_fbx_value value)
{
    if (into->type == FLOATS) {
        ((float *)into->elements)[into->count++] = value.real;
    } else if (into->type == INTS) {
        ((int *)into->elements)[into->count++] = (int)(uint32_t)value.integer;
    } else {
        ((int64_t *)into->elements)[into->count++] = value.integer;
    }
}

/* Returns an array's bytes, inflated into `scratch` if they are deflated. NULL on failure. */
static const uint8_t *unpack(pt_fbx_file *file, pt_fbx_value packed, pt_buffer *scratch)
{
    const uLong size = (uLong)packed.integer * (uLong)pt_fbx_number_size(packed.element);
    const uint8_t *bytes = (const uint8_t *)packed.text.text;
    const ptrdiff_t offset = bytes - file->bytes;
    if (size > (uLong)packed.text.length * (packed.deflated ? MAX_DEFLATE_RATIO : 1)) {
        pt_fbx_fail(file, "the array at byte %td is shorter than it says, so the file is damaged", offset);
        return NULL;
    }
    if (!packed.deflated) {
        return bytes;
    }
    uint8_t *unpacked_bytes =
        pt_fbx_charge_budget(file, packed.integer) == PT_OK ? pt_buffer_reserve(scratch, size) : NULL;
    uLong unpacked = size;
    const int result = unpacked_bytes
                           ? uncompress(unpacked_bytes, &unpacked, bytes, (uLong)packed.text.length)
                           : Z_MEM_ERROR;
    if (pt_fbx_check_memory(file, result != Z_MEM_ERROR) == PT_OK && (result != Z_OK || unpacked != size)) {
        pt_fbx_fail(file, "the array at byte %td does not unpack, so the file is damaged", offset);
    }
    return file->failed ? NULL : unpacked_bytes;
}

static void read_packed(pt_fbx_file *file, pt_fbx_value packed, pt_arena *arena, number_array *into)
{
    pt_buffer scratch = {0};
    const uint8_t *bytes = packed.integer > 0 ? unpack(file, packed, &scratch) : NULL;
    if (bytes && allocate_array(file, packed.integer, arena, into) == PT_OK) {
        const int size = pt_fbx_number_size(packed.element);
        for (int64_t i = 0; i < packed.integer; i++) {
            append(into, pt_fbx_binary_number(file, packed.element, bytes + i * size));
        }
    }
    pt_buffer_release(&scratch);
}

static int64_t max_value_count(pt_fbx_file *file, pt_fbx_values values)
{
    int64_t count = 1;
    if (file->is_binary) {
        while (pt_fbx_next_value(file, &values).kind != PT_FBX_NO_VALUE) {
            count++;
        }
    }
    for (const uint8_t *at = values.next; at < values.end; at++) {
        count += *at == ',';
    }
    return count;
}

static void read_list(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena, number_array *into)
{
    pt_fbx_values values = record->values;
    const int64_t capacity = max_value_count(file, values);
    if (allocate_array(file, capacity, arena, into) != PT_OK) {
        return;
    }
    for (pt_fbx_value value = pt_fbx_next_value(file, &values); value.kind != PT_FBX_NO_VALUE;
         value = pt_fbx_next_value(file, &values)) {
        if (!pt_fbx_is_number(value) || into->count == capacity) {
            pt_fbx_fail(file, "%.*s should be numbers with commas between them",
                        PT_TOKEN_QUOTED(record->name));
            return;
        }
        append(into, value);
    }
}

/* ASCII writes an array as "Name: *COUNT { a: NUMBERS }". */
static number_array read_array(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena,
                               element_type type)
{
    number_array result = {.type = type};
    pt_fbx_values values = pt_fbx_values_of(record);
    const pt_fbx_value first = pt_fbx_next_value(file, &values);
    const pt_fbx_record *list = pt_fbx_child(record, "a");
    if (first.kind == PT_FBX_ARRAY) {
        read_packed(file, first, arena, &result);
    } else if (list) {
        read_list(file, &(pt_fbx_record){.name = record->name, .values = list->values}, arena, &result);
    } else if (pt_fbx_is_number(first)) {
        read_list(file, record, arena, &result);
    }
    return file->failed ? (number_array){0} : result;
}

pt_fbx_floats pt_fbx_read_floats(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena)
{
    const number_array result = read_array(file, record, arena, FLOATS);
    return (pt_fbx_floats){result.elements, result.count};
}

pt_fbx_ints pt_fbx_read_ints(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena)
{
    const number_array result = read_array(file, record, arena, INTS);
    return (pt_fbx_ints){result.elements, result.count};
}

pt_fbx_longs pt_fbx_read_longs(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena)
{
    const number_array result = read_array(file, record, arena, LONGS);
    return (pt_fbx_longs){result.elements, result.count};
}
