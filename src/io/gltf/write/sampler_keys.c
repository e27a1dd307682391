#include "io/gltf/write/sampler_keys.h"

#include "anim/sample.h"
#include "base/arena.h"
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

/* In glTF, a cubic key is its in tangent, its value and its out tangent. */
static void interleave_spline(const pt_curve *curve, float *values)
{
    const size_t size = (size_t)curve->width * sizeof *values;
    for (int key = 0; key < pt_count(curve->times); key++) {
        float *spline = values + 3 * key * curve->width;
        memcpy(spline, pt_curve_tangent(curve, key, PT_TANGENT_IN), size);
        memcpy(spline + curve->width, pt_curve_value(curve, key), size);
        memcpy(spline + 2 * curve->width, pt_curve_tangent(curve, key, PT_TANGENT_OUT), size);
    }
}

/* Moves the last key before time 0 along the curve to 0. `values` are that key's. */
static void cut_at_zero(const pt_curve *curve, int key, float *values)
{
    const bool cubic = curve->interpolation == PT_CUBIC;
    pt_curve_sample(curve, 0, cubic ? values + curve->width : values);
    if (cubic && key + 1 < pt_count(curve->times) && curve->times[key + 1] > curve->times[key]) {
        const float fraction = -curve->times[key] / (curve->times[key + 1] - curve->times[key]);
        for (int i = 0; i < curve->width; i++) {
            values[2 * curve->width + i] = pt_curve_cubic_slope(curve, key, i, fraction);
        }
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
    float *times = pt_arena_allocate(arena, count, sizeof *times);
    float *values = pt_arena_allocate(arena, count * stride, sizeof *values);
    if (!times || !values) {
        return false;
    }
    if (curve->interpolation == PT_CUBIC) {
        interleave_spline(curve, values);
    } else {
        memcpy(values, curve->values, (size_t)pt_count(curve->values) * sizeof *values);
    }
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
    if (pt_property_is_rotation(curve->path.property)) {
        make_rotations_unit(keys);
    }
    return true;
}
