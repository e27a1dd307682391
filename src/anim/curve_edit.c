#include "anim/curve_edit.h"

#include <stdlib.h>
#include <string.h>

pt_curve pt_curve_share(const pt_curve *curve)
{
    pt_block_share_links(&pt_curves_type, curve);
    return *curve;
}

void pt_curve_release(pt_curve *curve)
{
    pt_block_release_links(&pt_curves_type, curve);
    *curve = (pt_curve){0};
}

pt_curve pt_curve_start_like(const pt_curve *like)
{
    return (pt_curve){
        .target = pt_block_share(like->target),
        .property = like->property,
        .interpolation = like->interpolation,
        .width = like->width,
        .constraint = pt_block_share(like->constraint),
    };
}

static bool insert_mode(pt_curve *curve, int key)
{
    const int count = pt_count(curve->modes);
    uint8_t *modes = count > 0 ? pt_block_edit_tail(curve->modes, &pt_bytes_type, count + 1, key) : NULL;
    if (modes) {
        memmove(modes + key + 1, modes + key, (size_t)(count - key));
        modes[key] = modes[key > 0 ? key - 1 : 1];
        curve->modes = modes;
    }
    return modes || count == 0;
}

/* The new key's floats are zero, so a cubic curve eases in and out of it. Returns the values, writable
 * from the key before it on. */
static float *insert_key(pt_curve *curve, int key, float time)
{
    const int count = pt_count(curve->times);
    const int stride = pt_curve_stride(curve);
    float *times =
        insert_mode(curve, key) ? pt_block_edit_tail(curve->times, &pt_floats_type, count + 1, key) : NULL;
    if (!times) {
        return NULL;
    }
    curve->times = times;
    float *values =
        pt_block_edit_tail(curve->values, &pt_floats_type, (count + 1) * stride, pt_max(key - 1, 0) * stride);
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

/* The slope a second of the piece between two cubic keys. */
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
    float *own = values + pt_curve_value_at(curve, key);

    /* Past an end it was level, so the old end's outer slope, idle until now, must be so too. */
    if (key == 0) {
        memset(values + pt_curve_value_at(curve, 1) - width, 0, size);
        return;
    }
    float *from = values + pt_curve_value_at(curve, key - 1);
    if (key == pt_count(curve->times) - 1) {
        memset(from + width, 0, size);
        return;
    }
    const float *to = values + pt_curve_value_at(curve, key + 1);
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
    const int next = pt_curve_keys_up_to(curve, time + PT_KEY_TOLERANCE);
    const bool found = next > 0 && curve->times && curve->times[next - 1] >= time - PT_KEY_TOLERANCE;
    *key = found ? next - 1 : next;
    return found;
}

/* The values with room for slopes. Rotations are kept on one side of the sphere, as a cubic piece needs. */
static float *values_with_slopes(const pt_curve *curve)
{
    const int width = curve->width;
    const int count = pt_count(curve->times);
    float *values = pt_block_create(&pt_floats_type, 3 * width * count);
    if (values && curve->interpolation == PT_CUBIC) {
        return memcpy(values, curve->values, (size_t)pt_count(values) * sizeof *values);
    }
    for (int key = 0; values && key < count; key++) {
        float *own = memcpy(values + (3 * key + 1) * width, curve->values + key * width,
                            (size_t)width * sizeof *values);
        float agreement = 0;
        for (int i = 0; curve->property == PT_ROTATION && key > 0 && i < width; i++) {
            agreement += own[i] * own[i - 3 * width];
        }
        for (int i = 0; agreement < 0 && i < width; i++) {
            own[i] = -own[i];
        }
    }
    return values;
}

/* A new key would reshape an eased piece that it splits, and the smooth ones on either side. So they become
 * cubic ones of the same shape first: exactly, but for a rotation that eases, which is within a degree or so.
 */
static bool fix_shapes_around(pt_curve *curve, int split)
{
    const int last_piece = pt_count(curve->times) - 2;
    bool needed = false;
    for (int piece = pt_max(split - 1, 0); piece <= pt_min(split + 1, last_piece); piece++) {
        needed |= pt_curve_mode(curve, piece) == PT_SMOOTH ||
                  (piece == split && pt_curve_mode(curve, piece) == PT_EASE);
    }
    float *values = needed ? values_with_slopes(curve) : NULL;
    uint8_t *modes = values ? pt_block_edit(curve->modes) : NULL;
    if (!modes) {
        pt_block_release(values);
        return !needed;
    }
    pt_block_release(curve->values);
    curve->interpolation = PT_CUBIC;
    curve->values = values;
    curve->modes = modes;
    for (int piece = pt_max(split - 1, 0); piece <= pt_min(split + 1, last_piece); piece++) {
        const bool smooth = modes[piece] == PT_SMOOTH;
        if (smooth || (piece == split && modes[piece] == PT_EASE)) {
            for (int i = 0; i < curve->width; i++) {
                values[pt_curve_value_at(curve, piece) + curve->width + i] =
                    smooth ? pt_curve_smooth_slope(curve, piece, i) : 0;
                values[pt_curve_value_at(curve, piece + 1) - curve->width + i] =
                    smooth ? pt_curve_smooth_slope(curve, piece + 1, i) : 0;
            }
            modes[piece] = PT_CUBIC;
        }
    }
    return true;
}

bool pt_curve_anchor(pt_curve *curve, float time)
{
    int key = 0;
    if (find_key(curve, time, &key)) {
        return true;
    }
    if (!fix_shapes_around(curve, key - 1)) {
        return false;
    }
    float *value = calloc((size_t)curve->width, sizeof *value);
    if (!value) {
        return false;
    }
    pt_curve_sample(curve, time, value);
    float *values = insert_key(curve, key, time);
    if (values) {
        memcpy(values + pt_curve_value_at(curve, key), value, (size_t)curve->width * sizeof *value);
        if (curve->interpolation == PT_CUBIC) {
            fit_slopes(curve, values, key);
        }
    }
    free(value);
    return values != NULL;
}

bool pt_curve_set_key(pt_curve *curve, float time, const float *value)
{
    /* A cubic curve blends components, so a rotation must stay on the side of the sphere that it runs on. */
    float sign = 1;
    if (curve->property == PT_ROTATION && pt_count(curve->times) > 0) {
        float old[4] = {0};
        pt_curve_sample(curve, time, old);
        sign =
            old[0] * value[0] + old[1] * value[1] + old[2] * value[2] + old[3] * value[3] < 0 ? -1.0F : 1.0F;
    }
    int key = 0;
    float *values = find_key(curve, time, &key)
                        ? pt_block_edit_tail(curve->values, &pt_floats_type, pt_count(curve->values),
                                             key * pt_curve_stride(curve))
                        : insert_key(curve, key, time);
    if (!values) {
        return false;
    }
    curve->values = values;
    for (int i = 0; i < curve->width; i++) {
        values[pt_curve_value_at(curve, key) + i] = sign * value[i];
    }
    return true;
}

bool pt_curve_key_transform(pt_curve *curve, float time, const pt_transform *transform)
{
    float value[4];
    pt_property_read(transform, curve->property, value);
    return pt_curve_set_key(curve, time, value);
}

bool pt_curve_set_mode(pt_curve *curve, pt_period period, pt_interpolation mode)
{
    const int count = pt_count(curve->times);
    uint8_t *modes = pt_block_create(&pt_bytes_type, count);
    if (!modes) {
        return false;
    }
    for (int key = 0; key < count; key++) {
        modes[key] = (uint8_t)(pt_period_holds(period, curve->times[key]) ? mode : pt_curve_mode(curve, key));
    }
    pt_block_release(curve->modes);
    curve->modes = modes;
    return true;
}

bool pt_curve_map(pt_curve *curve, pt_key_mapping *mapping, const void *context)
{
    float *values = pt_block_edit(curve->values);
    for (int i = 0; i < pt_count(values) / curve->width; i++) {
        const bool is_slope = curve->interpolation == PT_CUBIC && i % 3 != 1;
        float *at = values + i * curve->width;
        pt_transform key = PT_TRANSFORM_IDENTITY;
        pt_property_write(&key, curve->property, at);
        if (is_slope && curve->property == PT_ROTATION) {
            /* A slope is no unit quaternion. */
            key.rotation = (pt_quat){at[0], at[1], at[2], at[3]};
        }
        key = mapping(context, curve->property, key, is_slope);
        float mapped[4];
        pt_property_read(&key, curve->property, mapped);
        memcpy(at, mapped, (size_t)curve->width * sizeof *values);
    }
    curve->values = values ? values : curve->values;
    return values != NULL;
}

static pt_transform convert_key(const void *conversion, pt_property property, pt_transform key, bool is_slope)
{
    if (is_slope) {
        pt_conversion_apply_to_slope(conversion, property, &key);
    } else {
        pt_conversion_apply(conversion, property, &key);
    }
    return key;
}

bool pt_curve_convert(pt_curve *curve, const pt_conversion *conversion)
{
    return pt_curve_map(curve, convert_key, conversion);
}

pt_curve *pt_curves_edit(const pt_curve **curves)
{
    pt_curve *own = pt_block_resize(*curves, &pt_curves_type, pt_count(*curves));
    *curves = own ? own : *curves;
    return own;
}

pt_curve *pt_curves_take(const pt_curve **curves, const pt_curve *like)
{
    const int count = pt_count(*curves);
    const pt_curve *found = pt_curves_find_like(*curves, like);
    const int index = found ? (int)(found - *curves) : count;
    pt_curve *own = pt_block_resize(*curves, &pt_curves_type, pt_max(count, index + 1));
    if (!own) {
        return NULL;
    }
    *curves = own;
    own[index] = index == count ? pt_curve_start_like(like) : own[index];
    return &own[index];
}

bool pt_curves_set_key(const pt_curve **curves, const char *bone, pt_property property, float time,
                       const pt_transform *local)
{
    const pt_curve like = pt_transform_curve(bone, property);
    pt_curve *curve = pt_curves_take(curves, &like);
    return curve && pt_curve_key_transform(curve, time, local);
}

bool pt_curves_drop(const pt_curve **curves, const char *bone, pt_property property)
{
    const pt_curve *found = pt_curves_find(*curves, bone, property);
    const pt_curve *fewer = found ? pt_block_remove(*curves, (int)(found - *curves)) : NULL;
    *curves = fewer ? fewer : *curves;
    return fewer || !found;
}
