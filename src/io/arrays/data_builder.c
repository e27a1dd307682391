#include "io/arrays/data_builder.h"

#include <string.h>

#include "base/byte_order.h"
#include "base/utf8.h"

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* Returns the count of bytes written. */
static size_t write_character(uint64_t character, char *text)
{
    const bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
    const bool is_valid = character > 0 && character <= 0x10ffff && !is_surrogate;
    return (size_t)pt_utf8_encode(is_valid ? (uint32_t)character : REPLACEMENT_CHARACTER, text);
}

char *pt_data_copy_text(const uint8_t *bytes, size_t size, pt_data_budget *budget, pt_error *error)
{
    /* A zero grows most: to the three bytes of the replacement character. */
    char *text = pt_data_budget_allocate(budget, 3 * size + 1, error);
    if (!text) {
        return NULL;
    }
    while (size > 0 && bytes[size - 1] == 0) {
        size--;
    }
    char *end = text;
    for (size_t at = 0; at < size;) {
        char next[PT_UTF8_MAX + 1] = "";
        memcpy(next, bytes + at, size - at < PT_UTF8_MAX ? size - at : PT_UTF8_MAX);
        int length = 1;
        const int character = bytes[at] < 0x80 ? bytes[at] : pt_utf8_decode(next, &length);
        end += write_character(character < 0 ? bytes[at] : (uint64_t)character, end);
        at += (size_t)length;
    }
    return text;
}

static char *copy_utf32(pt_element_type type, const uint8_t *bytes, pt_data_budget *budget, pt_error *error)
{
    size_t size = (size_t)type.size;
    char *text = pt_data_budget_allocate(budget, size + 1, error);
    if (!text) {
        return NULL;
    }
    while (size > 0 && pt_read_little_endian(bytes + size - 4, 4) == 0) {
        size -= 4;
    }
    char *end = text;
    for (size_t at = 0; at < size; at += 4) {
        end += write_character(type.is_big_endian ? pt_read_big_endian(bytes + at, 4)
                                                  : pt_read_little_endian(bytes + at, 4),
                               end);
    }
    return text;
}

static pt_status read_element(pt_element_type type, const uint8_t *bytes, pt_data_budget *budget,
                              pt_data *data, pt_error *error)
{
    if (pt_element_is_number(type)) {
        *data = (pt_data){.kind = PT_DATA_NUMBER, .number = pt_element_number(type, bytes)};
        return PT_OK;
    }
    const char *text = type.kind == PT_ELEMENT_UTF32
                           ? copy_utf32(type, bytes, budget, error)
                           : pt_data_copy_text(bytes, (size_t)type.size, budget, error);
    if (!text) {
        return error->status;
    }
    *data = (pt_data){.kind = PT_DATA_TEXT, .text = text};
    return PT_OK;
}

/* NOLINTBEGIN(misc-no-recursion): once for each axis */
/* Makes nested lists of the axes from `axis` on. */
static pt_status read_elements(const pt_array_layout *layout, int axis, const uint8_t *bytes,
                               pt_data_budget *budget, pt_data *data, pt_error *error)
{
    if (axis == layout->rank) {
        return read_element(layout->type, bytes, budget, data, error);
    }
    const int count = layout->shape[axis];
    const size_t step = layout->count > 0 ? (size_t)layout->strides[axis] * (size_t)layout->type.size : 0;
    pt_data *items = pt_data_budget_allocate(budget, (size_t)count * sizeof *items, error);
    if (!items) {
        return error->status;
    }
    for (int i = 0; i < count; i++) {
        if (read_elements(layout, axis + 1, bytes + (size_t)i * step, budget, &items[i], error) != PT_OK) {
            return error->status;
        }
    }
    *data = (pt_data){.kind = PT_DATA_LIST, .count = count, .items = items};
    return PT_OK;
}
/* NOLINTEND(misc-no-recursion) */

pt_status pt_data_from_layout(const pt_array_layout *layout, pt_data_budget *budget, pt_data *data,
                              pt_error *error)
{
    if (layout->rank == 0 || !pt_element_is_number(layout->type)) {
        const uint8_t *bytes = NULL;
        return pt_array_layout_bytes(layout, &bytes, error) == PT_OK
                   ? read_elements(layout, 0, bytes, budget, data, error)
                   : error->status;
    }
    pt_array_layout *kept = pt_data_budget_allocate(budget, sizeof *kept, error);
    if (!kept) {
        return error->status;
    }
    *kept = *layout;
    *data = (pt_data){.kind = PT_DATA_ARRAY, .array = pt_array_of_layout(kept)};
    return PT_OK;
}

static bool is_number_or_list_of_numbers(const pt_data *item)
{
    return item->kind == PT_DATA_NUMBER || (item->kind == PT_DATA_ARRAY && item->array.layout->is_from_list);
}

static bool items_make_array(const pt_data *items, int count)
{
    for (int i = 0; i < count; i++) {
        if (!is_number_or_list_of_numbers(&items[i]) ||
            memcmp(items[i].array.shape, items[0].array.shape, sizeof items[0].array.shape) != 0) {
            return false;
        }
    }
    return count > 0 && items[0].array.rank < PT_ARRAY_MAX_RANK;
}

static pt_status stack_items(const pt_data *items, int count, pt_data_budget *budget, pt_data *data,
                             pt_error *error)
{
    const pt_element_type native = {PT_ELEMENT_FLOAT, sizeof(double), __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
    pt_array_layout layout = pt_array_layout_start(native);
    layout.is_from_list = true;
    pt_status status = pt_array_layout_add_axis(&layout, count, error);
    for (int axis = 0; status == PT_OK && axis < items[0].array.rank; axis++) {
        status = pt_array_layout_add_axis(&layout, items[0].array.shape[axis], error);
    }
    const size_t size = pt_array_layout_size(&layout);
    uint8_t *bytes = status == PT_OK ? pt_data_budget_allocate(budget, size, error) : NULL;
    if (!bytes) {
        return error->status;
    }
    const size_t item_size = size / (size_t)count;
    for (int i = 0; i < count; i++) {
        const void *numbers = &items[i].number;
        if (items[i].kind == PT_DATA_ARRAY) {
            numbers = items[i].array.layout->storage->bytes;
        }
        memcpy(bytes + (size_t)i * item_size, numbers, item_size);
    }
    pt_array_layout_set_order(&layout, false);
    return pt_array_layout_place_in_memory(&layout, bytes, size, budget, error) == PT_OK
               ? pt_data_from_layout(&layout, budget, data, error)
               : error->status;
}

pt_status pt_data_from_items(const pt_data *items, int count, pt_data_budget *budget, pt_data *data,
                             pt_error *error)
{
    if (items_make_array(items, count)) {
        return stack_items(items, count, budget, data, error);
    }
    const size_t size = (size_t)count * sizeof *items;
    pt_data *kept = pt_data_budget_allocate(budget, size, error);
    if (!kept) {
        return error->status;
    }
    *data = (pt_data){.kind = PT_DATA_LIST, .count = count, .items = memcpy(kept, items, size)};
    return PT_OK;
}
