/* From a pickle's values to a tree. A value is copied, and charged to the budget, as often as it is referred
 * to. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/printable.h"
#include "io/arrays/data_builder.h"
#include "io/arrays/pickle/reader.h"

enum { MAX_DEPTH = 32 };

typedef struct tree_builder {
    pt_data_budget *budget;
    pt_error *error;
    const pt_pickled *ancestors[MAX_DEPTH];
    int depth;
} tree_builder;

/* NOLINTBEGIN(misc-no-recursion): no deeper than MAX_DEPTH */
static pt_status convert(tree_builder *builder, const pt_pickled *value, pt_data *data);

static pt_status convert_list(tree_builder *builder, const pt_pickled_list *list, pt_data *data)
{
    /* The items of a list of numbers are not kept, so they take no memory from the arena. */
    const size_t scratch_size = (size_t)list->count * sizeof(pt_data);
    if (pt_data_budget_charge(builder->budget, scratch_size, builder->error) != PT_OK) {
        return builder->error->status;
    }
    pt_data *items = calloc((size_t)list->count + 1, sizeof *items);
    pt_status status = items ? PT_OK : pt_fail_memory(builder->error);
    for (int i = 0; status == PT_OK && i < list->count; i++) {
        status = convert(builder, list->items[i], &items[i]);
    }
    if (status == PT_OK) {
        status = pt_data_from_items(items, list->count, builder->budget, data, builder->error);
    }
    free(items);
    pt_data_budget_refund(builder->budget, scratch_size);
    return status;
}

/* NULL leaves the cause in the error. */
static const char *convert_key(tree_builder *builder, const pt_pickled *key)
{
    char written[32] = "?";
    if (key->kind == PT_PICKLED_NUMBER) {
        snprintf(written, sizeof written, "%.16g", key->number);
    }
    const pt_pickled_string string = key->kind == PT_PICKLED_STRING
                                         ? key->string
                                         : (pt_pickled_string){(uint8_t *)written, strlen(written)};
    char *text = pt_data_copy_text(string.bytes, string.size, builder->budget, builder->error);
    if (text) {
        pt_text_make_printable(text);
    }
    return text;
}

static pt_status convert_dictionary(tree_builder *builder, const pt_pickled_list *pairs, pt_data *data)
{
    const size_t count = (size_t)pairs->count / 2;
    pt_data *items = pt_data_budget_allocate(builder->budget, count * sizeof *items, builder->error);
    const char **keys = pt_data_budget_allocate(builder->budget, count * sizeof *keys, builder->error);
    if (!items || !keys) {
        return builder->error->status;
    }
    for (size_t i = 0; i < count; i++) {
        keys[i] = convert_key(builder, pairs->items[2 * i]);
        if (!keys[i] || convert(builder, pairs->items[2 * i + 1], &items[i]) != PT_OK) {
            return builder->error->status;
        }
    }
    *data = (pt_data){.kind = PT_DATA_DICT, .count = (int)count, .items = items, .keys = keys};
    return PT_OK;
}

static pt_status convert_container(tree_builder *builder, const pt_pickled *container, pt_data *data)
{
    for (int i = 0; i < builder->depth; i++) {
        if (builder->ancestors[i] == container) {
            return pt_fail(builder->error, PT_BAD_INPUT,
                           "a list or dictionary in the pickle contains itself");
        }
    }
    if (builder->depth == MAX_DEPTH) {
        return pt_fail(builder->error, PT_BAD_INPUT, "the pickle's containers are nested more than %d deep",
                       MAX_DEPTH);
    }
    builder->ancestors[builder->depth++] = container;
    const pt_status status = container->kind == PT_PICKLED_DICT
                                 ? convert_dictionary(builder, &container->list, data)
                                 : convert_list(builder, &container->list, data);
    builder->depth--;
    return status;
}

static pt_status convert_array(tree_builder *builder, const pt_array_layout *layout, pt_data *data)
{
    /* For the memory that the caller will read the elements into. */
    if (pt_data_budget_charge(builder->budget, (size_t)layout->count * sizeof(float), builder->error) !=
        PT_OK) {
        return builder->error->status;
    }
    return pt_data_from_layout(layout, builder->budget, data, builder->error);
}

static pt_status convert(tree_builder *builder, const pt_pickled *value, pt_data *data)
{
    const char *text = NULL;
    switch (value->kind) {
    case PT_PICKLED_NUMBER:
        *data = (pt_data){.kind = PT_DATA_NUMBER, .number = value->number};
        return PT_OK;
    case PT_PICKLED_STRING:
        text = pt_data_copy_text(value->string.bytes, value->string.size, builder->budget, builder->error);
        if (!text) {
            return builder->error->status;
        }
        *data = (pt_data){.kind = PT_DATA_TEXT, .text = text};
        return PT_OK;
    case PT_PICKLED_LIST:
    case PT_PICKLED_DICT:
        return convert_container(builder, value, data);
    case PT_PICKLED_ARRAY:
        return convert_array(builder, value->array, data);
    case PT_PICKLED_UNBUILT_ARRAY:
    case PT_PICKLED_JOBLIB_WRAPPER:
        return pt_fail(builder->error, PT_BAD_INPUT,
                       "the pickle is damaged: an array is never given its elements");
    default: /* None, or a class or a dtype that is stored for its own sake */
        *data = (pt_data){.kind = PT_DATA_NONE};
        return PT_OK;
    }
}
/* NOLINTEND(misc-no-recursion) */

pt_status pt_pickled_to_data(const pt_pickled *value, pt_data_budget *budget, pt_data *data, pt_error *error)
{
    tree_builder builder = {.budget = budget, .error = error};
    return convert(&builder, value, data);
}
