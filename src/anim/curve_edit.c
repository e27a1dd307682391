#include "anim/curve_edit.h"

#include <stdlib.h>
#include <string.h>

#include "anim/key_storage.h"
#include "anim/sample.h"
#include "anim/segment_cut.h"

/* Radians: no more than playing a key and keying it again may change it by. */
static const float SAME_ROTATION = 1e-5F;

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

/* Gives the tangents with which a key, about to be inserted at that index, keeps the curve's shape. */
static bool fit_tangents(pt_curve *curve, int key, float time, float *tangents)
{
    const int width = curve->width;

    /* Past an end the curve was flat, so the end's outer tangent, unused until now, must be flat too. */
    if (key == 0 || key == pt_count(curve->times)) {
        float *outer = key == 0 ? pt_curve_edit_tangent(curve, 0, PT_TANGENT_IN)
                                : pt_curve_edit_tangent(curve, key - 1, PT_TANGENT_OUT);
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

/* Converts a segment to a cubic. The shape is kept exactly, except for a step, and for a slerp, which is kept
 * within about a degree. */
static bool make_segment_cubic(pt_curve *curve, int key)
{
    float *out = pt_curve_edit_tangent(curve, key, PT_TANGENT_OUT);
    if (!out) {
        return false;
    }
    pt_curve_key_slope(curve, key, PT_TANGENT_OUT, out);
    pt_curve_key_slope(curve, key + 1, PT_TANGENT_IN, out + curve->width);
    return pt_curve_store_mode(curve, key, PT_CUBIC);
}

static bool remove_ease(pt_curve *curve, int key, pt_tangent_side side)
{
    const pt_easing easing = {.overshoot = pt_curve_easing(curve, key, side).overshoot};
    return pt_curve_store_easing(curve, key, side, easing);
}

bool pt_curve_set_tangent(pt_curve *curve, int key, pt_tangent_side side, const float *tangent)
{
    const int segment = side == PT_TANGENT_IN ? key - 1 : key;
    const bool has_segment = segment >= 0 && segment < pt_count(curve->times) - 1;
    const bool needs_converting = has_segment && pt_curve_mode(curve, segment) != PT_CUBIC;
    if ((needs_converting && !make_segment_cubic(curve, segment)) || !remove_ease(curve, key, side)) {
        return false;
    }
    float *own = pt_curve_edit_tangent(curve, key, side);
    if (own) {
        memcpy(own, tangent, (size_t)curve->width * sizeof *own);
    }
    return own && (!needs_converting || pt_curve_align_segment(curve, segment));
}

/* A new key would reshape an eased segment that it splits, and the smooth segments on either side. */
static bool fix_shapes_around(pt_curve *curve, int split)
{
    bool good = true;
    for (int key = pt_max(split - 1, 0); good && key <= pt_min(split + 1, pt_count(curve->times) - 2);
         key++) {
        const pt_interpolation mode = pt_curve_mode(curve, key);
        if (mode == PT_SMOOTH || (key == split && mode == PT_EASE && !pt_segment_is_shaped(curve, key))) {
            good = make_segment_cubic(curve, key) && pt_curve_align_segment(curve, key);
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
    if (!fix_shapes_around(curve, key - 1)) {
        return false;
    }
    if (key > 0 && key < pt_count(curve->times) && pt_segment_is_shaped(curve, key - 1)) {
        return pt_segment_cut(curve, key - 1, time);
    }
    float *value = calloc(3 * (size_t)curve->width, sizeof *value);
    if (!value) {
        return false;
    }
    float *tangents = value + curve->width;
    pt_curve_sample(curve, time, value);
    const bool good = (!curve->tangents || fit_tangents(curve, key, time, tangents)) &&
                      pt_curve_insert_key(curve, key, time, value, tangents);
    free(value);
    return good;
}

static bool store_key(pt_curve *curve, float time, const float *value)
{
    const int key = pt_curve_key_at(curve, time);
    return key >= 0 ? pt_curve_store_value(curve, key, value)
                    : pt_curve_insert_key(curve, pt_curve_keys_up_to(curve, time), time, value, NULL);
}

bool pt_curve_fit_turns(pt_curve *curve, int key, const pt_turns *turns)
{
    const pt_turns fitted = pt_turns_fit(pt_quat_from_floats(pt_curve_value(curve, key - 1)), turns,
                                         pt_quat_from_floats(pt_curve_value(curve, key)));
    return pt_curve_store_turns(curve, key, &fitted) && pt_curve_align_segment(curve, key - 1);
}

/* A key within a turn divides it, and the turns on both sides follow the key's new value. */
static bool store_key_among_turns(pt_curve *curve, float time, const float *value)
{
    const bool exists = pt_curve_key_at(curve, time) >= 0;
    const int key = exists ? pt_curve_key_at(curve, time) : pt_curve_keys_up_to(curve, time);
    if (exists && pt_quat_angle_between(pt_quat_from_floats(pt_curve_value(curve, key)),
                                        pt_quat_from_floats(value)) < SAME_ROTATION) {
        return pt_curve_store_value(curve, key, value);
    }
    const int count = pt_count(curve->times);
    pt_turns before = {0};
    pt_turns after = {0};
    if (exists) {
        before = pt_curve_turns(curve, key);
        after = key + 1 < count ? pt_curve_turns(curve, key + 1) : after;
    } else if (key > 0 && key < count && pt_curve_turns_into(curve, key)) {
        const pt_segment segment = pt_segment_of(curve, key - 1);
        const bool holds = pt_curve_mode(curve, key - 1) == PT_STEP;
        const float fraction = holds ? 0 : (time - curve->times[key - 1]) / segment.span;
        before = pt_segment_turns(&segment, 0, fraction);
        after = pt_segment_turns(&segment, fraction, 1);
    }
    return store_key(curve, time, value) && (key == 0 || pt_curve_fit_turns(curve, key, &before)) &&
           (key + 1 == pt_count(curve->times) || pt_curve_fit_turns(curve, key + 1, &after));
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
    const float aligned[] = {sign * value[0], sign * value[1], sign * value[2], sign * value[3]};
    return curve->turns ? store_key_among_turns(curve, time, aligned) : store_key(curve, time, aligned);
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
    bool good = true;
    for (int key = 0; good && curve->easing && mode != PT_STEP && key < count; key++) {
        good = !pt_time_range_contains(range, curve->times[key]) ||
               (remove_ease(curve, key, PT_TANGENT_OUT) &&
                (key + 1 == count || remove_ease(curve, key + 1, PT_TANGENT_IN)));
    }
    return good;
}

bool pt_curve_rotate_turns(pt_curve *curve, pt_quat rotation)
{
    bool good = true;
    for (int key = 0; good && curve->turns && key < pt_count(curve->times); key++) {
        pt_turns turns = pt_curve_turns(curve, key);
        for (int i = 0; i < PT_TURN_AXES; i++) {
            turns.vectors[i] = pt_quat_rotate(rotation, turns.vectors[i]);
        }
        good = pt_curve_store_turns(curve, key, &turns);
    }
    return good;
}

static pt_quat map_rotation_slope(pt_key_mapping *mapping, const void *context, pt_quat slope)
{
    pt_transform key = PT_TRANSFORM_IDENTITY;
    key.rotation = slope;
    return mapping(context, PT_ROTATION, key, true).rotation;
}

/* A turn is an angular velocity, so it changes as a tangent with that velocity does, at any rotation. */
static bool map_turns(pt_curve *curve, pt_key_mapping *mapping, const void *context)
{
    const pt_quat origin = map_rotation_slope(mapping, context, PT_QUAT_IDENTITY);
    pt_vec3 axes[3];
    for (int axis = 0; axis < 3; axis++) {
        const pt_quat slope = pt_rotation_slope(PT_QUAT_IDENTITY, pt_vec3_axis(axis));
        axes[axis] = pt_angular_velocity(origin, map_rotation_slope(mapping, context, slope));
    }
    return pt_curve_rotate_turns(curve, pt_quat_from_axes(axes[0], axes[1], axes[2]));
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
           (!curve->tangents || map_floats(&curve->tangents, curve->path.property, true, mapping, context)) &&
           (!curve->turns || map_turns(curve, mapping, context));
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

pt_curve *pt_curves_append_copy(const pt_curve **curves, const pt_curve *curve)
{
    pt_curve *added = pt_curves_append(curves, curve->path, curve->width);
    if (added) {
        pt_curve_release(added);
        *added = pt_curve_retain(curve);
    }
    return added;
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
