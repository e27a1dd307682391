#include "anim/curve_edit.h"

#include <stdlib.h>
#include <string.h>

#include "anim/sample.h"

pt_curve pt_curve_retain(const pt_curve *curve)
{
    pt_block_retain_links(&pt_curves_type, curve);
    return *curve;
}

void pt_curve_release(pt_curve *curve)
{
    pt_block_release_links(&pt_curves_type, curve);
    *curve = (pt_curve){0};
}

pt_curve pt_curve_create(pt_property_path path, int width)
{
    const bool steps = pt_properties[path.property].type == PT_VALUE_SWITCH;
    return pt_curve_retain(
        &(pt_curve){.path = path, .interpolation = steps ? PT_STEP : PT_LINEAR, .width = width});
}

/* Makes room for a key in a block that has `width` zeroed elements for each. Returns the block, writable from
 * the key before the gap onward. */
static void *open_gap(const void *block, const pt_block_type *type, int width, int key)
{
    const int count = pt_count(block);
    char *grown = pt_block_edit_tail(block, type, count + width, pt_max(key - 1, 0) * width);
    if (grown) {
        const size_t size = type->element_size;
        char *gap = grown + (size_t)(key * width) * size;
        memmove(gap + (size_t)width * size, gap, (size_t)(count - key * width) * size);
        memset(gap, 0, (size_t)width * size);
    }
    return grown;
}

static bool insert_mode(pt_curve *curve, int key)
{
    uint8_t *modes = open_gap(curve->modes, &pt_bytes_type, 1, key);
    if (modes) {
        modes[key] = modes[key > 0 ? key - 1 : 1];
        curve->modes = modes;
    }
    return modes != NULL;
}

static bool insert_floats(const float **block, int width, int key, const float *numbers)
{
    float *grown = open_gap(*block, &pt_floats_type, width, key);
    if (grown && numbers) {
        memcpy(grown + key * width, numbers, (size_t)width * sizeof *numbers);
    }
    *block = grown ? grown : *block;
    return grown != NULL;
}

/* With no `tangents` they are zero, so a cubic curve eases in and out of the new key. */
static bool insert_key(pt_curve *curve, int key, float time, const float *value, const float *tangents)
{
    const bool has_tangents = curve->tangents || curve->interpolation == PT_CUBIC;
    return (pt_count(curve->modes) == 0 || insert_mode(curve, key)) &&
           insert_floats(&curve->times, 1, key, &time) &&
           insert_floats(&curve->values, curve->width, key, value) &&
           (!has_tangents || insert_floats(&curve->tangents, 2 * curve->width, key, tangents));
}

static float *edit_tangent(pt_curve *curve, int key, pt_tangent_side side)
{
    const int index = pt_curve_tangent_index(curve, key, side);
    float *tangents = pt_block_edit_tail(curve->tangents, &pt_floats_type, pt_count(curve->tangents), index);
    curve->tangents = tangents ? tangents : curve->tangents;
    return tangents ? tangents + index : NULL;
}

/* Gives the tangents with which a key, about to be inserted at that index, keeps the curve's shape. */
static bool fit_tangents(pt_curve *curve, int key, float time, float *tangents)
{
    const int width = curve->width;

    /* Past an end the curve was flat, so the end's outer tangent, unused until now, must be flat too. */
    if (key == 0 || key == pt_count(curve->times)) {
        float *outer =
            key == 0 ? edit_tangent(curve, 0, PT_TANGENT_IN) : edit_tangent(curve, key - 1, PT_TANGENT_OUT);
        if (outer) {
            memset(outer, 0, (size_t)width * sizeof *outer);
        }
        return outer != NULL;
    }
    const float fraction = (time - curve->times[key - 1]) / (curve->times[key] - curve->times[key - 1]);
    for (int i = 0; i < width; i++) {
        tangents[i] = pt_curve_cubic_slope(curve, key - 1, i, fraction);
        tangents[width + i] = tangents[i];
    }
    return true;
}

/* Gives a curve zero tangents. Rotations are put in one hemisphere, as a cubic segment needs. */
static bool add_tangents(pt_curve *curve)
{
    const int width = curve->width;
    float *values = pt_block_edit(curve->values);
    if (!values) {
        return false;
    }
    curve->values = values;
    for (int key = 1; pt_property_is_rotation(curve->path.property) && key < pt_count(curve->times); key++) {
        float *value = values + key * width;
        const bool is_opposite = pt_rotation_sign(value, value - width) < 0;
        for (int i = 0; is_opposite && i < width; i++) {
            value[i] = -value[i];
        }
    }
    curve->tangents = pt_block_create(&pt_floats_type, 2 * pt_count(values));
    return curve->tangents != NULL;
}

/* The slope with which the segment that starts at `key` leaves or reaches one of its ends. */
static float end_slope(const pt_curve *curve, int key, int end, int component)
{
    const pt_interpolation mode = pt_curve_mode(curve, key);
    if (mode == PT_SMOOTH) {
        return pt_curve_auto_tangent(curve, end, component);
    }
    const float span = curve->times[key + 1] - curve->times[key];
    const float rise = pt_curve_value(curve, key + 1)[component] - pt_curve_value(curve, key)[component];
    return mode == PT_EASE || mode == PT_STEP || span == 0 ? 0 : rise / span;
}

/* Converts a segment to a cubic. The shape is kept exactly, except for a step, and for a slerp, which is kept
 * within about a degree. The curve must have `modes`. */
static bool make_segment_cubic(pt_curve *curve, int key)
{
    float *out = curve->tangents || add_tangents(curve) ? edit_tangent(curve, key, PT_TANGENT_OUT) : NULL;
    uint8_t *modes = out ? pt_block_edit(curve->modes) : NULL;
    if (!modes) {
        return false;
    }
    curve->modes = modes;
    float *next_in = out + curve->width;
    for (int i = 0; i < curve->width; i++) {
        out[i] = end_slope(curve, key, key, i);
        next_in[i] = end_slope(curve, key, key + 1, i);
    }
    modes[key] = PT_CUBIC;
    return true;
}

bool pt_curve_set_tangent(pt_curve *curve, int key, pt_tangent_side side, const float *tangent)
{
    const int segment = side == PT_TANGENT_IN ? key - 1 : key;
    const bool needs_converting =
        segment >= 0 && segment < pt_count(curve->times) - 1 && pt_curve_mode(curve, segment) != PT_CUBIC;
    const pt_time_range no_keys = {INFINITY, -INFINITY};
    if (needs_converting &&
        !(pt_curve_set_mode(curve, no_keys, PT_LINEAR) && make_segment_cubic(curve, segment))) {
        return false;
    }
    float *own = curve->tangents || add_tangents(curve) ? edit_tangent(curve, key, side) : NULL;
    if (own) {
        memcpy(own, tangent, (size_t)curve->width * sizeof *own);
    }
    return own != NULL;
}

/* A new key would reshape an eased segment that it splits, and the smooth segments on either side. */
static bool fix_shapes_around(pt_curve *curve, int split)
{
    bool good = true;
    for (int key = pt_max(split - 1, 0); good && key <= pt_min(split + 1, pt_count(curve->times) - 2);
         key++) {
        const pt_interpolation mode = pt_curve_mode(curve, key);
        if (mode == PT_SMOOTH || (key == split && mode == PT_EASE)) {
            good = make_segment_cubic(curve, key);
        }
    }
    return good;
}

bool pt_curve_subdivide(pt_curve *curve, float time)
{
    if (pt_curve_key_at(curve, time) >= 0) {
        return true;
    }
    const int key = pt_curve_keys_up_to(curve, time);
    float *value = fix_shapes_around(curve, key - 1) ? calloc(3 * (size_t)curve->width, sizeof *value) : NULL;
    if (!value) {
        return false;
    }
    float *tangents = value + curve->width;
    pt_curve_sample(curve, time, value);
    const bool good = (!curve->tangents || fit_tangents(curve, key, time, tangents)) &&
                      insert_key(curve, key, time, value, tangents);
    free(value);
    return good;
}

static bool store_key(pt_curve *curve, float time, const float *value)
{
    const int key = pt_curve_key_at(curve, time);
    if (key < 0) {
        return insert_key(curve, pt_curve_keys_up_to(curve, time), time, value, NULL);
    }
    const int index = key * curve->width;
    float *values = pt_block_edit_tail(curve->values, &pt_floats_type, pt_count(curve->values), index);
    if (values) {
        memcpy(values + index, value, (size_t)curve->width * sizeof *value);
        curve->values = values;
    }
    return values != NULL;
}

bool pt_curve_set_key(pt_curve *curve, float time, const float *value)
{
    if (!pt_property_is_rotation(curve->path.property) || pt_count(curve->times) == 0) {
        return store_key(curve, time, value);
    }
    /* A cubic segment blends components, so a rotation must stay in the curve's hemisphere. */
    float old[4] = {0};
    pt_curve_sample(curve, time, old);
    const float sign = pt_rotation_sign(old, value);
    return store_key(curve, time,
                     (const float[]){sign * value[0], sign * value[1], sign * value[2], sign * value[3]});
}

bool pt_curve_key_transform(pt_curve *curve, float time, const pt_transform *transform)
{
    float value[4];
    pt_property_read(transform, curve->path.property, value);
    return pt_curve_set_key(curve, time, value);
}

bool pt_curve_set_mode(pt_curve *curve, pt_time_range range, pt_interpolation mode)
{
    const int count = pt_count(curve->times);
    uint8_t *modes = pt_block_create(&pt_bytes_type, count);
    if (!modes) {
        return false;
    }
    mode = pt_properties[curve->path.property].type == PT_VALUE_SWITCH ? PT_STEP : mode;
    for (int key = 0; key < count; key++) {
        modes[key] =
            (uint8_t)(pt_time_range_contains(range, curve->times[key]) ? mode : pt_curve_mode(curve, key));
    }
    pt_block_release(curve->modes);
    curve->modes = modes;
    return true;
}

static bool map_floats(const float **block, pt_property property, bool are_tangents, pt_key_mapping *mapping,
                       const void *context)
{
    const int width = pt_property_width(property);
    float *numbers = pt_block_edit(*block);
    for (int i = 0; i < pt_count(numbers); i += width) {
        float *at = numbers + i;
        pt_transform key = PT_TRANSFORM_IDENTITY;
        pt_property_write(&key, property, at);
        if (are_tangents && property == PT_ROTATION) {
            /* A tangent is no unit quaternion. */
            key.rotation = (pt_quat){at[0], at[1], at[2], at[3]};
        }
        key = mapping(context, property, key, are_tangents);
        float mapped[4];
        pt_property_read(&key, property, mapped);
        memcpy(at, mapped, (size_t)width * sizeof *at);
    }
    *block = numbers ? numbers : *block;
    return numbers != NULL;
}

bool pt_curve_map(pt_curve *curve, pt_key_mapping *mapping, const void *context)
{
    return map_floats(&curve->values, curve->path.property, false, mapping, context) &&
           (!curve->tangents || map_floats(&curve->tangents, curve->path.property, true, mapping, context));
}

static pt_transform convert_key(const void *conversion, pt_property property, pt_transform key,
                                bool is_tangent)
{
    if (is_tangent) {
        pt_rest_conversion_apply_to_tangent(conversion, property, &key);
    } else {
        pt_rest_conversion_apply(conversion, property, &key);
    }
    return key;
}

bool pt_curve_convert(pt_curve *curve, const pt_rest_conversion *conversion)
{
    return pt_curve_map(curve, convert_key, conversion);
}

pt_curve *pt_curves_edit(const pt_curve **curves)
{
    pt_curve *own = pt_block_resize(*curves, &pt_curves_type, pt_count(*curves));
    *curves = own ? own : *curves;
    return own;
}

pt_curve *pt_curves_append(const pt_curve **curves, pt_property_path path, int width)
{
    const int count = pt_count(*curves);
    pt_curve *grown = pt_block_resize(*curves, &pt_curves_type, count + 1);
    if (!grown) {
        return NULL;
    }
    *curves = grown;
    grown[count] = pt_curve_create(path, width);
    return &grown[count];
}

pt_curve *pt_curves_find_or_add(const pt_curve **curves, pt_property_path path, int width)
{
    const pt_curve *found = pt_curves_find(*curves, path);
    if (!found) {
        return pt_curves_append(curves, path, width);
    }
    const ptrdiff_t index = found - *curves;
    pt_curve *own = pt_curves_edit(curves);
    return own ? &own[index] : NULL;
}

bool pt_curves_set_key(const pt_curve **curves, const char *bone, pt_property property, float time,
                       const pt_transform *local)
{
    pt_curve *curve =
        pt_curves_find_or_add(curves, pt_bone_path(bone, property), pt_property_width(property));
    return curve && pt_curve_key_transform(curve, time, local);
}

bool pt_curves_remove(const pt_curve **curves, pt_property_path path)
{
    const pt_curve *found = pt_curves_find(*curves, path);
    const pt_curve *fewer = found ? pt_block_remove(*curves, (int)(found - *curves)) : NULL;
    *curves = fewer ? fewer : *curves;
    return fewer || !found;
}
