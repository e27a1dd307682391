/* numpy's arrays, scalars and dtypes as it pickles them, and arrays as joblib does. */
#include <string.h>

#include "io/arrays/data_builder.h"
#include "io/arrays/pickle/reader.h"

pt_status pt_numpy_reconstruct(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    if (!pt_pickled_item(arguments, 0, PT_PICKLED_GLOBAL)) {
        return pt_unpickler_fail(unpickler, "an array has no class");
    }
    *result = (pt_pickled){.kind = PT_PICKLED_UNBUILT_ARRAY};
    return PT_OK;
}

pt_status pt_numpy_dtype(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    const pt_pickled *name = pt_pickled_item(arguments, 0, PT_PICKLED_STRING);
    if (!name) {
        return pt_unpickler_fail(unpickler, "a dtype has no name");
    }
    *result = (pt_pickled){.kind = PT_PICKLED_DTYPE};
    return pt_element_type_parse(pt_pickled_name_of(name->string).text, &result->dtype, unpickler->error);
}

/* The state is (version, byte order, ...). */
pt_status pt_numpy_set_dtype_state(pt_unpickler *unpickler, const pt_pickled *state, pt_pickled *dtype)
{
    const pt_pickled *order = pt_pickled_item(state, 1, PT_PICKLED_STRING);
    if (!order) {
        return pt_unpickler_fail(unpickler, "a dtype has no byte order");
    }
    dtype->dtype.is_big_endian = pt_pickled_is(order, ">");
    return PT_OK;
}

static pt_status place_in_string(pt_unpickler *unpickler, const pt_pickled *elements, pt_array_layout *layout)
{
    if (!elements || layout->type.kind == PT_ELEMENT_OBJECT) {
        return pt_unpickler_fail(unpickler, "an array lacks its elements");
    }
    return pt_array_layout_place_in_memory(layout, elements->string.bytes, elements->string.size,
                                           unpickler->budget, unpickler->error);
}

/* The arguments are (dtype, bytes). */
pt_status pt_numpy_scalar(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    const pt_pickled *dtype = pt_pickled_item(arguments, 0, PT_PICKLED_DTYPE);
    if (!dtype) {
        return pt_unpickler_fail(unpickler, "a scalar has no dtype");
    }
    pt_array_layout layout = pt_array_layout_start(dtype->dtype);
    pt_data scalar = {0};
    if (place_in_string(unpickler, pt_pickled_item(arguments, 1, PT_PICKLED_STRING), &layout) != PT_OK ||
        pt_data_from_layout(&layout, unpickler->budget, &scalar, unpickler->error) != PT_OK) {
        return unpickler->error->status;
    }
    if (scalar.kind == PT_DATA_TEXT) {
        const pt_pickled_string text = {(const uint8_t *)scalar.text, strlen(scalar.text)};
        *result = (pt_pickled){.kind = PT_PICKLED_STRING, .string = text};
    } else {
        *result = (pt_pickled){.kind = PT_PICKLED_NUMBER, .number = scalar.number};
    }
    return PT_OK;
}

/* As numpy.transpose with a tuple of axes. */
static pt_status transpose(pt_unpickler *unpickler, const pt_pickled *axes, pt_array_layout *layout)
{
    const pt_array_layout stored = *layout;
    bool is_used[PT_ARRAY_MAX_RANK] = {false};
    for (int axis = 0; axis < stored.rank; axis++) {
        int from = 0;
        if (!pt_pickled_to_count(pt_pickled_item(axes, axis, PT_PICKLED_NUMBER), &from) ||
            from >= stored.rank || is_used[from]) {
            return pt_unpickler_fail(unpickler, "an array's order of axes is wrong");
        }
        is_used[from] = true;
        layout->shape[axis] = stored.shape[from];
        layout->strides[axis] = stored.strides[from];
    }
    return PT_OK;
}

/* The arguments are (bytes, dtype, shape, order), and the axes to transpose by if the order is "K". */
pt_status pt_numpy_from_buffer(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    const pt_pickled *dtype = pt_pickled_item(arguments, 1, PT_PICKLED_DTYPE);
    const pt_pickled *shape = pt_pickled_item(arguments, 2, PT_PICKLED_LIST);
    const pt_pickled *order = pt_pickled_item(arguments, 3, PT_PICKLED_STRING);
    const pt_pickled *axes = pt_pickled_item(arguments, 4, PT_PICKLED_LIST);
    if (!dtype || !shape || !order) {
        return pt_unpickler_fail(unpickler, "an array lacks its dtype, shape or order");
    }
    pt_array_layout layout;
    if (pt_pickled_start_layout(unpickler, dtype->dtype, shape, &layout) != PT_OK) {
        return unpickler->error->status;
    }
    pt_array_layout_set_order(&layout, pt_pickled_is(order, "F"));
    if ((pt_pickled_is(order, "K") && transpose(unpickler, axes, &layout) != PT_OK) ||
        place_in_string(unpickler, pt_pickled_item(arguments, 0, PT_PICKLED_STRING), &layout) != PT_OK) {
        return unpickler->error->status;
    }
    return pt_pickled_set_array(unpickler, &layout, result);
}

/* NOLINTBEGIN(misc-no-recursion): once for each axis */
/* Makes nested lists of the axes from `axis` on. The objects are in C order, and *next counts those taken. */
static pt_pickled *nest_objects(pt_unpickler *unpickler, const pt_array_layout *layout, int axis,
                                const pt_pickled_list *objects, int *next)
{
    if (axis == layout->rank) {
        return objects->items[(*next)++];
    }
    pt_pickled *list = pt_pickled_create(unpickler, (pt_pickled){.kind = PT_PICKLED_LIST, .list = {0}});
    for (int i = 0; list && i < layout->shape[axis]; i++) {
        pt_pickled *item = nest_objects(unpickler, layout, axis + 1, objects, next);
        if (!item || pt_pickled_append(unpickler, &list->list, item) != PT_OK) {
            return NULL;
        }
    }
    return list;
}
/* NOLINTEND(misc-no-recursion) */

static pt_status set_objects(pt_unpickler *unpickler, const pt_array_layout *layout,
                             const pt_pickled *objects, pt_pickled *array)
{
    if (!objects || objects->list.count != layout->count) {
        return pt_unpickler_fail(unpickler, "an array's objects do not fit its shape");
    }
    int next = 0;
    const pt_pickled *nested = nest_objects(unpickler, layout, 0, &objects->list, &next);
    if (!nested) {
        return unpickler->error->status;
    }
    *array = *nested;
    return PT_OK;
}

/* The state is (version, shape, dtype, is_fortran, elements). */
pt_status pt_numpy_set_array_state(pt_unpickler *unpickler, const pt_pickled *state, pt_pickled *array)
{
    const pt_pickled *shape = pt_pickled_item(state, 1, PT_PICKLED_LIST);
    const pt_pickled *dtype = pt_pickled_item(state, 2, PT_PICKLED_DTYPE);
    const pt_pickled *is_fortran = pt_pickled_item(state, 3, PT_PICKLED_NUMBER);
    if (!shape || !dtype || !is_fortran) {
        return pt_unpickler_fail(unpickler, "an array lacks its dtype, shape or order");
    }
    pt_array_layout layout;
    if (pt_pickled_start_layout(unpickler, dtype->dtype, shape, &layout) != PT_OK) {
        return unpickler->error->status;
    }
    if (layout.type.kind == PT_ELEMENT_OBJECT) {
        return set_objects(unpickler, &layout, pt_pickled_item(state, 4, PT_PICKLED_LIST), array);
    }
    pt_array_layout_set_order(&layout, is_fortran->number != 0);
    return place_in_string(unpickler, pt_pickled_item(state, 4, PT_PICKLED_STRING), &layout) == PT_OK
               ? pt_pickled_set_array(unpickler, &layout, array)
               : unpickler->error->status;
}

pt_status pt_joblib_wrapper(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    if (arguments->list.count != 0) {
        return pt_unpickler_fail(unpickler, "joblib's array is given arguments");
    }
    *result = (pt_pickled){.kind = PT_PICKLED_JOBLIB_WRAPPER};
    return PT_OK;
}

/* Since joblib 1.2, a count and that many bytes of padding come before the elements. */
static pt_status skip_padding(pt_unpickler *unpickler, const pt_pickled *state)
{
    if (!pt_pickled_find(state, "numpy_array_alignment_bytes", PT_PICKLED_NUMBER)) {
        return PT_OK;
    }
    const uint8_t *count = pt_unpickler_take(unpickler, 1);
    return count && pt_unpickler_take(unpickler, *count) ? PT_OK : unpickler->error->status;
}

/* joblib writes an array of objects as a pickle of its own. */
static pt_status read_joblib_objects(pt_unpickler *unpickler, pt_pickled *array)
{
    pt_pickled *objects = NULL;
    const pt_status status = pt_unpickle(unpickler, &objects);
    if (status == PT_OK) {
        *array = *objects;
    }
    return status;
}

pt_status pt_joblib_set_wrapper_state(pt_unpickler *unpickler, const pt_pickled *state, pt_pickled *array)
{
    const pt_pickled *shape = pt_pickled_find(state, "shape", PT_PICKLED_LIST);
    const pt_pickled *dtype = pt_pickled_find(state, "dtype", PT_PICKLED_DTYPE);
    const pt_pickled *order = pt_pickled_find(state, "order", PT_PICKLED_STRING);
    if (!shape || !dtype || !order) {
        return pt_unpickler_fail(unpickler, "an array lacks its dtype, shape or order");
    }
    if (dtype->dtype.kind == PT_ELEMENT_OBJECT) {
        return read_joblib_objects(unpickler, array);
    }
    pt_array_layout layout;
    if (pt_pickled_start_layout(unpickler, dtype->dtype, shape, &layout) != PT_OK ||
        skip_padding(unpickler, state) != PT_OK) {
        return unpickler->error->status;
    }
    pt_array_layout_set_order(&layout, pt_pickled_is(order, "F"));
    const size_t size = pt_array_layout_size(&layout);
    const uint8_t *bytes = pt_unpickler_take(unpickler, size);
    if (!bytes ||
        pt_array_layout_place_in_memory(&layout, bytes, size, unpickler->budget, unpickler->error) != PT_OK) {
        return unpickler->error->status;
    }
    return pt_pickled_set_array(unpickler, &layout, array);
}
