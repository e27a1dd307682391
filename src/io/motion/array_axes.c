#include "io/motion/array_axes.h"

#include "io/motion/features.h"

enum { NO_AXIS = -1, STEP_SAMPLES = 256 };

static size_t stride_of(const pt_array *array, int axis)
{
    size_t stride = 1;
    for (int later = axis + 1; later < array->rank; later++) {
        stride *= (size_t)array->shape[later];
    }
    return stride;
}

static bool is_batch_axis(const pt_array_axes *axes, int axis)
{
    return axis != axes->column_axis && axis != axes->xyz_axis && axis != axes->time_axis;
}

static void set_time_axis(pt_array_axes *axes, const pt_array *array, int time_axis)
{
    axes->time_axis = time_axis;
    axes->frames = time_axis == NO_AXIS ? 1 : array->shape[time_axis];
    axes->samples = 1;
    for (int axis = 0; axis < array->rank; axis++) {
        axes->samples *= is_batch_axis(axes, axis) ? array->shape[axis] : 1;
    }
}

/* Time is the last of the other axes that is longer than 1, as in (N, T, J, 3) and (N, J, 3, T). */
static void add_reading(pt_readings *readings, const pt_array *array, pt_array_axes axes)
{
    axes.time_axis = NO_AXIS;
    int time_axis = array->rank - 1;
    while (time_axis >= 0 && !(is_batch_axis(&axes, time_axis) && array->shape[time_axis] > 1)) {
        time_axis--;
    }
    set_time_axis(&axes, array, time_axis);
    if (readings->count < PT_MAX_READINGS) {
        readings->items[readings->count++] = axes;
    }
}

void pt_readings_add(pt_readings *readings, const pt_array *array, const pt_joint_layout *layout)
{
    if (array->rank < 2 || array->count == 0) {
        return;
    }
    for (int xyz = array->rank - 1; xyz >= 0; xyz--) {
        for (int column = array->rank - 1; array->shape[xyz] == 3 && column >= 0; column--) {
            if (column != xyz && array->shape[column] == layout->stored) {
                add_reading(readings, array, (pt_array_axes){layout, false, column, .xyz_axis = xyz});
            }
        }
    }
    for (int column = array->rank - 1; column >= 0; column--) {
        const bool has_features = pt_features_fit(layout, array->shape[column]);
        if (has_features || array->shape[column] == 3 * layout->stored) {
            add_reading(readings, array, (pt_array_axes){layout, has_features, column, .xyz_axis = NO_AXIS});
        }
    }
}

/* The mean difference between values that are neighbours along an axis, which is longer than 1. */
static double mean_step(const pt_tensor *tensor, int axis)
{
    const size_t stride = stride_of(&tensor->array, axis);
    const size_t length = (size_t)tensor->array.shape[axis];
    const size_t large_prime = 1000003;
    double sum = 0;
    for (size_t i = 0; i < STEP_SAMPLES; i++) {
        const size_t at = i * large_prime % (size_t)tensor->array.count;
        const size_t next = at / stride % length + 1 < length ? at + stride : at - stride;
        const float step = fabsf(tensor->values[next] - tensor->values[at]);
        sum += isfinite(step) ? (double)step : 0;
    }
    return sum / STEP_SAMPLES;
}

void pt_array_axes_check_time(pt_array_axes *axes, const pt_tensor *tensor)
{
    for (int axis = 0; axis < tensor->array.rank; axis++) {
        if (is_batch_axis(axes, axis) && tensor->array.shape[axis] > axes->frames &&
            2 * mean_step(tensor, axis) < mean_step(tensor, axes->time_axis)) {
            set_time_axis(axes, &tensor->array, axis);
        }
    }
}

float pt_array_axes_value(const pt_array_axes *axes, const pt_tensor *tensor, size_t frame_start, int index)
{
    const size_t column_stride = stride_of(&tensor->array, axes->column_axis);
    if (axes->xyz_axis == NO_AXIS) {
        return tensor->values[frame_start + (size_t)index * column_stride];
    }
    return tensor->values[frame_start + (size_t)(index / 3) * column_stride +
                          (size_t)(index % 3) * stride_of(&tensor->array, axes->xyz_axis)];
}

size_t pt_array_axes_frame_start(const pt_array_axes *axes, const pt_tensor *tensor, int sample, int frame)
{
    const pt_array *array = &tensor->array;
    size_t start = axes->time_axis == NO_AXIS ? 0 : (size_t)frame * stride_of(array, axes->time_axis);
    for (int axis = array->rank - 1; axis >= 0; axis--) {
        if (is_batch_axis(axes, axis)) {
            start += (size_t)(sample % array->shape[axis]) * stride_of(array, axis);
            sample /= array->shape[axis];
        }
    }
    return start;
}

int pt_array_axes_width(const pt_array_axes *axes)
{
    return axes->has_features ? pt_features_used(axes->layout) : 3 * axes->layout->count;
}
