#include "io/arrays/layout.h"

#include <math.h>
#include <string.h>

pt_array_layout pt_array_layout_start(pt_element_type type)
{
    return (pt_array_layout){.type = type, .count = 1};
}

pt_status pt_array_layout_add_axis(pt_array_layout *layout, double length, pt_error *error)
{
    if (layout->rank == PT_ARRAY_MAX_RANK) {
        return pt_fail(error, PT_BAD_INPUT, "an array has more than %d axes", PT_ARRAY_MAX_RANK);
    }
    if (!(length >= 0) || length != floor(length)) {
        return pt_fail(error, PT_BAD_INPUT, "an array has an axis of length %g", length);
    }
    /* Empty axes are left out, so that no product of some of the axes can overflow either. */
    double product = length;
    for (int axis = 0; axis < layout->rank; axis++) {
        product *= layout->shape[axis] > 0 ? layout->shape[axis] : 1;
    }
    if (product > PT_ARRAY_MAX_COUNT) {
        return pt_fail(error, PT_BAD_INPUT, "an array claims %.15g elements or more; the limit is %d",
                       product, PT_ARRAY_MAX_COUNT);
    }
    layout->shape[layout->rank++] = (int)length;
    layout->count *= (int)length;
    return PT_OK;
}

void pt_array_layout_set_order(pt_array_layout *layout, bool is_fortran)
{
    int stride = 1;
    for (int i = 0; i < layout->rank; i++) {
        const int axis = is_fortran ? i : layout->rank - 1 - i;
        layout->strides[axis] = stride;
        stride *= layout->shape[axis];
    }
}

size_t pt_array_layout_size(const pt_array_layout *layout)
{
    return (size_t)layout->count * (size_t)layout->type.size;
}

/* From the start of the first element to the end of the last. A double cannot overflow. */
static double span_in_bytes(const pt_array_layout *layout)
{
    double last = 0;
    for (int axis = 0; axis < layout->rank; axis++) {
        last += (layout->shape[axis] - 1.0) * layout->strides[axis];
    }
    return layout->count > 0 ? (last + 1) * layout->type.size : 0;
}

pt_status pt_array_layout_place(pt_array_layout *layout, const pt_array_storage *storage, size_t offset,
                                pt_error *error)
{
    const size_t start = offset < storage->size ? offset : storage->size;
    const double span = span_in_bytes(layout);
    if (span > (double)(storage->size - start)) {
        const pt_array array = pt_array_of_layout(layout);
        return pt_fail(
            error, PT_BAD_INPUT,
            "an array of shape %s needs %.0f bytes, but only %zu are there; the file is cut short or "
            "damaged",
            pt_array_shape_text(&array).text, span, storage->size - start);
    }
    layout->storage = storage;
    layout->offset = start;
    return PT_OK;
}

pt_status pt_array_layout_place_in_memory(pt_array_layout *layout, const uint8_t *bytes, size_t size,
                                          pt_data_budget *budget, pt_error *error)
{
    pt_array_storage *storage = pt_data_budget_allocate(budget, sizeof *storage, error);
    if (!storage) {
        return error->status;
    }
    *storage = (pt_array_storage){.bytes = bytes, .size = size};
    return pt_array_layout_place(layout, storage, 0, error);
}

pt_status pt_array_layout_bytes(const pt_array_layout *layout, const uint8_t **bytes, pt_error *error)
{
    pt_zip_member *member = layout->storage->member;
    const uint8_t *start = layout->storage->bytes;
    if (member && pt_zip_unpack(member, &start, error) != PT_OK) {
        return pt_fail_in(error, member->name);
    }
    *bytes = start + layout->offset;
    return PT_OK;
}

pt_array pt_array_of_layout(const pt_array_layout *layout)
{
    pt_array array = {.rank = layout->rank, .count = layout->count, .layout = layout};
    memcpy(array.shape, layout->shape, sizeof array.shape);
    return array;
}
