/* The functions of data.h. */
#include "io/arrays/data.h"

#include <stdio.h>
#include <string.h>

#include "io/arrays/npz.h"

const pt_data *pt_data_item(const pt_data *data, int index)
{
    return data->npz ? pt_npz_item(data->npz, index, false) : &data->items[index];
}

const char *pt_data_key(const pt_data *dictionary, int index)
{
    return dictionary->keys[index];
}

const pt_data *pt_data_find(const pt_data *data, const char *key)
{
    if (!data || data->kind != PT_DATA_DICT) {
        return NULL;
    }
    /* Of two items with one key, Python keeps the last. */
    for (int i = data->count - 1; i >= 0; i--) {
        if (strcmp(data->keys[i], key) == 0) {
            return data->npz ? pt_npz_item(data->npz, i, true) : &data->items[i];
        }
    }
    return NULL;
}

bool pt_data_to_number(const pt_data *data, double *number)
{
    if (data && data->kind == PT_DATA_NUMBER) {
        *number = data->number;
        return true;
    }
    pt_error error;
    return data && data->kind == PT_DATA_ARRAY && data->array.count == 1 &&
           pt_array_read_doubles(&data->array, number, &error) == PT_OK;
}

static pt_data_description describe_dictionary(const pt_data *dictionary)
{
    enum { ROOM_FOR_REST = sizeof " and 2147483647 more" };
    pt_data_description description = {"a dictionary of "};
    size_t length = strlen(description.text);
    for (int i = 0; i < dictionary->count; i++) {
        const pt_data *item = pt_data_item(dictionary, i);
        const bool is_array = item->kind == PT_DATA_ARRAY;
        const pt_shape_text shape = is_array ? pt_array_shape_text(&item->array) : (pt_shape_text){""};
        char *end = description.text + length;
        const size_t room = sizeof description.text - length;
        const size_t added = (size_t)snprintf(end, room, "%s%.60s%s%s", i > 0 ? ", " : "",
                                              dictionary->keys[i], is_array ? " " : "", shape.text);
        if (added + ROOM_FOR_REST > room) {
            snprintf(end, room, " and %d more", dictionary->count - i);
            break;
        }
        length += added;
    }
    return description;
}

/* NOLINTBEGIN(misc-no-recursion): a tree's depth is limited */
static pt_data_description describe_list(const pt_data *list)
{
    pt_data_description description;
    snprintf(description.text, sizeof description.text, "a list of %d, starting with %.200s", list->count,
             pt_data_describe(&list->items[0]).text);
    return description;
}

static pt_data_description describe_array(const pt_array *array)
{
    pt_data_description description;
    snprintf(description.text, sizeof description.text, "an array of shape %s",
             pt_array_shape_text(array).text);
    return description;
}

pt_data_description pt_data_describe(const pt_data *data)
{
    switch (data->kind) {
    case PT_DATA_NUMBER:
        return (pt_data_description){"a number"};
    case PT_DATA_TEXT:
        return (pt_data_description){"a text"};
    case PT_DATA_ARRAY:
        return describe_array(&data->array);
    case PT_DATA_LIST:
        return data->count > 0 ? describe_list(data) : (pt_data_description){"an empty list"};
    case PT_DATA_DICT:
        return data->count > 0 ? describe_dictionary(data) : (pt_data_description){"an empty dictionary"};
    default:
        return (pt_data_description){"None"};
    }
}
/* NOLINTEND(misc-no-recursion) */
