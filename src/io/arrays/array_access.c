/* The functions of array.h. */
#include "io/arrays/array.h"

#include <stdio.h>

#include "io/arrays/layout.h"

/* Visits the elements in C order. */
typedef struct element_walk {
    const pt_array_layout *layout;
    const uint8_t *first;
    int index[PT_ARRAY_MAX_RANK];
    size_t element; /* of `index`, counted from `first` */
} element_walk;

static double next_number(element_walk *walk)
{
    const pt_array_layout *layout = walk->layout;
    const uint8_t *bytes = walk->first + walk->element * (size_t)layout->type.size;
    for (int axis = layout->rank - 1; axis >= 0; axis--) {
        const size_t stride = (size_t)layout->strides[axis];
        walk->element += stride;
        if (++walk->index[axis] < layout->shape[axis]) {
            break;
        }
        walk->element -= stride * (size_t)layout->shape[axis];
        walk->index[axis] = 0;
    }
    return pt_element_number(layout->type, bytes);
}

pt_status pt_array_read_floats(const pt_array *array, float *values, pt_error *error)
{
    element_walk walk = {.layout = array->layout};
    const pt_status status = pt_array_layout_bytes(array->layout, &walk.first, error);
    for (int i = 0; status == PT_OK && i < array->layout->count; i++) {
        values[i] = (float)next_number(&walk);
    }
    return status;
}

pt_status pt_array_read_doubles(const pt_array *array, double *values, pt_error *error)
{
    element_walk walk = {.layout = array->layout};
    const pt_status status = pt_array_layout_bytes(array->layout, &walk.first, error);
    for (int i = 0; status == PT_OK && i < array->layout->count; i++) {
        values[i] = next_number(&walk);
    }
    return status;
}

pt_shape_text pt_array_shape_text(const pt_array *array)
{
    pt_shape_text shape = {"("};
    size_t length = 1;
    for (int axis = 0; axis < array->rank; axis++) {
        length += (size_t)snprintf(shape.text + length, sizeof shape.text - length, "%s%d",
                                   axis > 0 ? ", " : "", array->shape[axis]);
    }
    snprintf(shape.text + length, sizeof shape.text - length, "%s)", array->rank == 1 ? "," : "");
    return shape;
}
