#include "io/arrays/pickle/value.h"

#include <limits.h>
#include <math.h>
#include <string.h>

pt_status pt_unpickler_fail(const pt_unpickler *unpickler, const char *what)
{
    return pt_fail(unpickler->error, PT_BAD_INPUT, "the pickle is damaged at byte %zu: %s", unpickler->at,
                   what);
}

pt_pickled *pt_pickled_create(pt_unpickler *unpickler, pt_pickled value)
{
    pt_pickled *created = pt_data_budget_allocate(unpickler->budget, sizeof *created, unpickler->error);
    if (created) {
        *created = value;
    }
    return created;
}

const uint8_t *pt_unpickler_take(pt_unpickler *unpickler, uint64_t count)
{
    const size_t left = unpickler->size - unpickler->at;
    if (count > left) {
        pt_error_set(unpickler->error, PT_BAD_INPUT,
                     "the pickle is cut short: at byte %zu it needs %llu more, and has %zu", unpickler->at,
                     (unsigned long long)count, left);
        return NULL;
    }
    const uint8_t *bytes = unpickler->bytes + unpickler->at;
    unpickler->at += (size_t)count;
    return bytes;
}

pt_status pt_pickled_append(pt_unpickler *unpickler, pt_pickled_list *list, pt_pickled *item)
{
    if (list->count == list->capacity) {
        const size_t capacity = list->count > 0 ? 2 * (size_t)list->count : 8;
        pt_pickled **items =
            pt_data_budget_allocate(unpickler->budget, capacity * sizeof(pt_pickled *), unpickler->error);
        if (!items) {
            return unpickler->error->status;
        }
        for (int i = 0; i < list->count; i++) {
            items[i] = list->items[i];
        }
        list->items = items;
        list->capacity = (int)capacity;
    }
    list->items[list->count++] = item;
    return PT_OK;
}

const pt_pickled *pt_pickled_item(const pt_pickled *list, int index, pt_pickled_kind kind)
{
    if (!list || list->kind != PT_PICKLED_LIST || index < 0 || index >= list->list.count) {
        return NULL;
    }
    const pt_pickled *item = list->list.items[index];
    return item->kind == kind ? item : NULL;
}

const pt_pickled *pt_pickled_find(const pt_pickled *dictionary, const char *key, pt_pickled_kind kind)
{
    /* A state has few keys, and a long search could be repeated without end. */
    enum { MAX_ITEMS = 64 };
    if (dictionary->kind != PT_PICKLED_DICT) {
        return NULL;
    }
    for (int i = 0; i < dictionary->list.count && i < MAX_ITEMS; i += 2) {
        const pt_pickled *value = dictionary->list.items[i + 1];
        if (pt_pickled_is(dictionary->list.items[i], key) && value->kind == kind) {
            return value;
        }
    }
    return NULL;
}

bool pt_pickled_is(const pt_pickled *value, const char *text)
{
    return value && value->kind == PT_PICKLED_STRING && value->string.size == strlen(text) &&
           memcmp(value->string.bytes, text, value->string.size) == 0;
}

bool pt_pickled_to_count(const pt_pickled *value, int *count)
{
    if (!value || value->kind != PT_PICKLED_NUMBER || !(value->number >= 0 && value->number <= INT_MAX) ||
        value->number != floor(value->number)) {
        return false;
    }
    *count = (int)value->number;
    return true;
}

pt_pickled_name pt_pickled_name_of(pt_pickled_string string)
{
    pt_pickled_name name = {""};
    for (size_t i = 0; i < string.size && i < sizeof name.text - 1; i++) {
        name.text[i] = (char)(string.bytes[i] ? string.bytes[i] : '?');
    }
    return name;
}

pt_status pt_pickled_start_layout(pt_unpickler *unpickler, pt_element_type type, const pt_pickled *shape,
                                  pt_array_layout *layout)
{
    *layout = pt_array_layout_start(type);
    for (int axis = 0; axis < shape->list.count; axis++) {
        const pt_pickled *length = pt_pickled_item(shape, axis, PT_PICKLED_NUMBER);
        if (!length) {
            return pt_unpickler_fail(unpickler, "a shape holds something other than numbers");
        }
        if (pt_array_layout_add_axis(layout, length->number, unpickler->error) != PT_OK) {
            return unpickler->error->status;
        }
    }
    return PT_OK;
}

pt_status pt_pickled_set_array(pt_unpickler *unpickler, const pt_array_layout *layout, pt_pickled *value)
{
    pt_array_layout *kept = pt_data_budget_allocate(unpickler->budget, sizeof *kept, unpickler->error);
    if (!kept) {
        return unpickler->error->status;
    }
    *kept = *layout;
    *value = (pt_pickled){.kind = PT_PICKLED_ARRAY, .array = kept};
    return PT_OK;
}
