#include "anim/curve.h"

#include <assert.h>
#include <string.h>

const pt_block_type pt_curves_type = PT_BLOCK_TYPE(pt_curve, offsetof(pt_curve, target),
                                                   offsetof(pt_curve, times), offsetof(pt_curve, values));

static int floats_per_key(const pt_curve *curve)
{
    return curve->interpolation == PT_CUBIC ? 3 * curve->width : curve->width;
}

/* Where a key's value starts among the curve's floats. */
static int value_at(const pt_curve *curve, int key)
{
    return key * floats_per_key(curve) + (curve->interpolation == PT_CUBIC ? curve->width : 0);
}

static int keys_up_to(const pt_curve *curve, float time)
{
    int low = 0;
    int high = pt_count(curve->times);
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (curve->times[middle] <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static pt_quat read_rotation(const float *value)
{
    return pt_quat_normalize((pt_quat){value[0], value[1], value[2], value[3]});
}

/* Hermite interpolation from `from` to `to`, which lie `span` seconds apart. */
static void sample_cubic(int width, const float *from, const float *to, float span, float u, float *value)
{
    const float to_weight = u * u * (3 - 2 * u);
    const float out_weight = span * u * (u - 1) * (u - 1);
    const float in_weight = span * u * u * (u - 1);
    for (int i = 0; i < width; i++) {
        const float slopes = out_weight * from[width + i] + in_weight * to[i - width];
        value[i] = (1 - to_weight) * from[i] + to_weight * to[i] + slopes;
    }
}

void pt_curve_sample(const pt_curve *curve, float time, float *value)
{
    const int next = keys_up_to(curve, time);
    const float *from = curve->values + value_at(curve, pt_max(next - 1, 0));
    if (next == 0 || next == pt_count(curve->times) || curve->interpolation == PT_STEP ||
        time == curve->times[next - 1]) {
        memcpy(value, from, (size_t)curve->width * sizeof *value);
        return;
    }
    const float *to = curve->values + value_at(curve, next);
    const float span = curve->times[next] - curve->times[next - 1];
    const float share = (time - curve->times[next - 1]) / span;
    if (curve->interpolation == PT_CUBIC) {
        sample_cubic(curve->width, from, to, span, share, value);
    } else if (curve->property == PT_ROTATION) {
        const pt_quat rotation = pt_quat_slerp(read_rotation(from), read_rotation(to), share);
        memcpy(value, &rotation, sizeof rotation);
    } else {
        for (int i = 0; i < curve->width; i++) {
            value[i] = from[i] + (to[i] - from[i]) * share;
        }
    }
}

/* The new key's floats are zero, so a cubic curve eases in and out of it. Returns the values, writable. */
static float *insert_key(pt_curve *curve, int key, float time)
{
    const int count = pt_count(curve->times);
    const int stride = floats_per_key(curve);
    float *times = pt_block_resize(curve->times, &pt_floats_type, count + 1);
    if (!times) {
        return NULL;
    }
    curve->times = times;
    float *values = pt_block_resize(curve->values, &pt_floats_type, (count + 1) * stride);
    if (!values) {
        return NULL;
    }
    curve->values = values;
    const size_t later = (size_t)(count - key);
    memmove(times + key + 1, times + key, later * sizeof *times);
    memmove(values + (key + 1) * stride, values + key * stride, later * (size_t)stride * sizeof *values);
    memset(values + key * stride, 0, (size_t)stride * sizeof *values);
    times[key] = time;
    return values;
}

/* The slope a second of the piece that sample_cubic follows. */
static float cubic_slope(int width, const float *from, const float *to, float span, float u)
{
    return 6 * u * (1 - u) * (*to - *from) / span + (u - 1) * (3 * u - 1) * from[width] +
           u * (3 * u - 2) * to[-width];
}

/* Gives a cubic curve's new key the slopes that keep the curve's shape. */
static void fit_slopes(const pt_curve *curve, float *values, int key)
{
    const int width = curve->width;
    const size_t size = (size_t)width * sizeof *values;
    float *own = values + value_at(curve, key);

    /* Past an end it was level, so the old end's outer slope, idle until now, must be so too. */
    if (key == 0) {
        memset(values + value_at(curve, 1) - width, 0, size);
        return;
    }
    float *from = values + value_at(curve, key - 1);
    if (key == pt_count(curve->times) - 1) {
        memset(from + width, 0, size);
        return;
    }
    const float *to = values + value_at(curve, key + 1);
    const float span = curve->times[key + 1] - curve->times[key - 1];
    const float share = (curve->times[key] - curve->times[key - 1]) / span;
    for (int i = 0; i < width; i++) {
        own[i - width] = cubic_slope(width, from + i, to + i, span, share);
        own[i + width] = own[i - width];
    }
}

/* The key at that time, or else the place for one. */
static bool find_key(const pt_curve *curve, float time, int *key)
{
    const int next = keys_up_to(curve, time + PT_KEY_TOLERANCE);
    const bool found = next > 0 && curve->times[next - 1] >= time - PT_KEY_TOLERANCE;
    *key = found ? next - 1 : next;
    return found;
}

bool pt_curve_anchor(pt_curve *curve, float time)
{
    assert(curve->property != PT_MORPH_WEIGHTS);
    int key = 0;
    if (find_key(curve, time, &key)) {
        return true;
    }
    float value[4] = {0};
    pt_curve_sample(curve, time, value);
    float *values = insert_key(curve, key, time);
    if (!values) {
        return false;
    }
    memcpy(values + value_at(curve, key), value, (size_t)curve->width * sizeof *value);
    if (curve->interpolation == PT_CUBIC) {
        fit_slopes(curve, values, key);
    }
    return true;
}

bool pt_curve_set_key(pt_curve *curve, float time, const float *value)
{
    /* A cubic curve blends components, so a rotation must stay on the side of the sphere that it runs on. */
    float sign = 1;
    if (curve->property == PT_ROTATION && pt_count(curve->times) > 0) {
        float old[4] = {0};
        pt_curve_sample(curve, time, old);
        sign = pt_quat_dot(read_rotation(old), read_rotation(value)) < 0 ? -1.0F : 1.0F;
    }
    int key = 0;
    float *values = find_key(curve, time, &key) ? pt_block_edit(curve->values) : insert_key(curve, key, time);
    if (!values) {
        return false;
    }
    curve->values = values;
    for (int i = 0; i < curve->width; i++) {
        values[value_at(curve, key) + i] = sign * value[i];
    }
    return true;
}

void pt_property_read(const pt_transform *transform, pt_property property, float value[4])
{
    if (property == PT_ROTATION) {
        memcpy(value, &transform->rotation, sizeof transform->rotation);
    } else {
        memcpy(value, property == PT_SCALE ? &transform->scale : &transform->translation, sizeof(pt_vec3));
    }
}

void pt_property_write(pt_transform *transform, pt_property property, const float *value)
{
    if (property == PT_ROTATION) {
        transform->rotation = read_rotation(value);
    } else {
        memcpy(property == PT_SCALE ? &transform->scale : &transform->translation, value, sizeof(pt_vec3));
    }
}
