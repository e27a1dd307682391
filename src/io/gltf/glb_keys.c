#include "io/gltf/glb_keys.h"

#include <string.h>

/* Of keys at one time, the last stays there and the others go just before it, which keeps the jump. Returns
 * the first key that then lies at 0 or later, or the count. */
static int separate_times(const float *given, float *times)
{
    int first = pt_count(given);
    float latest = INFINITY;
    while (first > 0 && pt_minf(given[first - 1], latest) >= 0) {
        first--;
        times[first] = pt_minf(given[first], latest);
        latest = nextafterf(times[first], -INFINITY);
    }
    return first;
}

/* The slope a second at time 0 of the cubic piece from this key to the next. */
static void slope_at_zero(const pt_curve *curve, int key, float *slope)
{
    const int width = curve->width;
    const float *from = curve->values + (3 * key + 1) * width;
    const float *to = from + 3 * width;
    const float span = curve->times[key + 1] - curve->times[key];
    const float u = -curve->times[key] / span;
    for (int i = 0; i < width; i++) {
        slope[i] = 6 * u * (1 - u) * (to[i] - from[i]) / span + (u - 1) * (3 * u - 1) * from[width + i] +
                   u * (3 * u - 2) * to[i - width];
    }
}

/* Moves the last key before time 0 along the curve to 0. `values` are that key's. */
static void cut_at_zero(const pt_curve *curve, int key, float *values)
{
    const bool cubic = curve->interpolation == PT_CUBIC;
    pt_curve_sample(curve, 0, cubic ? values + curve->width : values);
    if (cubic && key + 1 < pt_count(curve->times) && curve->times[key + 1] > curve->times[key]) {
        slope_at_zero(curve, key, values + 2 * curve->width);
    }
}

static void make_rotations_unit(pt_glb_keys *keys)
{
    const bool cubic = keys->interpolation == PT_CUBIC;
    for (int key = 0; key < keys->count; key++) {
        float *value = keys->values + 4 * (cubic ? 3 * key + 1 : key);
        const pt_quat rotation = {value[0], value[1], value[2], value[3]};
        if (fabsf(pt_quat_dot(rotation, rotation) - 1) > 1e-5F) {
            const pt_quat unit = pt_quat_normalize(rotation);
            memcpy(value, &unit, sizeof unit);
        }
    }
}

bool pt_glb_keys_from_curve(const pt_curve *curve, pt_arena *arena, pt_glb_keys *keys)
{
    const int count = pt_count(curve->times);
    const int stride = curve->interpolation == PT_CUBIC ? 3 * curve->width : curve->width;
    float *times = pt_arena_take(arena, count, sizeof *times);
    float *values = pt_arena_take(arena, count * stride, sizeof *values);
    if (!times || !values) {
        return false;
    }
    memcpy(values, curve->values, (size_t)pt_count(curve->values) * sizeof *values);
    int first = separate_times(curve->times, times);
    if (first > 0 && (first == count || times[first] > 0)) {
        times[--first] = 0;
        cut_at_zero(curve, first, values + first * stride);
    }
    *keys = (pt_glb_keys){
        .interpolation = curve->interpolation,
        .count = count - first,
        .value_count = (count - first) * stride,
        .times = times + first,
        .values = values + first * stride,
    };
    if (keys->count == 1 && keys->interpolation == PT_CUBIC) {
        keys->interpolation = PT_LINEAR;
        keys->values += curve->width;
        keys->value_count = curve->width;
    }
    if (curve->property == PT_ROTATION) {
        make_rotations_unit(keys);
    }
    return true;
}
