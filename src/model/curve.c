#include "model/curve.h"

#include <string.h>

#define CURVE_FIELDS(ROW, T)                                                                        \
    ROW(T, CHOICE, path.property, "property", .choices = &pt_property_names[1])                     \
    ROW(T, TEXT, path.bone, "target")                                                               \
    ROW(T, TEXT, path.constraint, "constraint")                                                     \
    ROW(T, TEXT, path.name, "name")                                                                 \
    ROW(T, CHOICE, interpolation, "interpolation", .choices = "linear|step|cubic")                  \
    ROW(T, INT, width, "width")                                                                     \
    ROW(T, LINK, times, "times", .linked = &pt_floats_schema, .required = true, .by_value = true)   \
    ROW(T, LINK, values, "values", .linked = &pt_floats_schema, .required = true, .by_value = true) \
    ROW(T, LINK, modes, "modes", .linked = &pt_bytes_schema)                                        \
    ROW(T, LINK, tangents, "tangents", .linked = &pt_floats_schema)                                 \
    ROW(T, LINK, easing, "easing", .linked = &pt_floats_schema)                                     \
    ROW(T, LINK, turns, "turns", .linked = &pt_floats_schema, .by_value = true)

PT_DEFINE_SCHEMA(pt_curves_type, pt_curves_schema, pt_curve, CURVE_FIELDS, PT_OWNER_NONE);

const char *pt_interpolation_name(pt_interpolation mode)
{
    static const char *const NAMES[PT_INTERPOLATION_COUNT] = {"slerp", "step", "cubic",
                                                              "nlerp", "ease", "smooth"};
    return NAMES[mode];
}

int pt_curve_keys_up_to(const pt_curve *curve, float time)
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

int pt_curve_key_at(const pt_curve *curve, float time)
{
    const int key = pt_curve_keys_up_to(curve, time + PT_KEY_TOLERANCE) - 1;
    return key >= 0 && curve->times[key] >= time - PT_KEY_TOLERANCE ? key : -1;
}

static bool are_zero(const float *numbers, int first, int end)
{
    for (int i = first; i < end; i++) {
        if (numbers[i] != 0) {
            return false;
        }
    }
    return true;
}

bool pt_curve_turns_into(const pt_curve *curve, int key)
{
    return curve->turns && !are_zero(curve->turns, key * PT_TURNS_FLOATS, (key + 1) * PT_TURNS_FLOATS);
}

bool pt_curve_spins(const pt_curve *curve)
{
    return !are_zero(curve->turns, PT_TURNS_FLOATS, pt_count(curve->turns));
}

bool pt_curve_is_plain(const pt_curve *curve)
{
    return !curve->modes && !pt_curve_spins(curve) && are_zero(curve->easing, 0, pt_count(curve->easing));
}

float pt_curves_end(const pt_curve *curves)
{
    float end = 0;
    for (int i = 0; i < pt_count(curves); i++) {
        end = pt_maxf(end, curves[i].times[pt_count(curves[i].times) - 1]);
    }
    return end;
}

const pt_curve *pt_curves_find(const pt_curve *curves, pt_property_path path)
{
    for (int i = 0; i < pt_count(curves); i++) {
        if (pt_paths_equal(curves[i].path, path)) {
            return &curves[i];
        }
    }
    return NULL;
}

bool pt_curve_split_spline(pt_curve *curve)
{
    const int width = curve->width;
    const int count = pt_count(curve->times);
    const size_t size = (size_t)width * sizeof(float);
    float *values = pt_block_create(&pt_floats_type, count * width);
    float *tangents = values ? pt_block_create(&pt_floats_type, 2 * count * width) : NULL;
    if (!tangents) {
        pt_block_release(values);
        return false;
    }
    for (int key = 0; key < count; key++) {
        const float *spline = curve->values + 3 * key * width;
        memcpy(tangents + pt_curve_tangent_index(curve, key, PT_TANGENT_IN), spline, size);
        memcpy(values + key * width, spline + width, size);
        memcpy(tangents + pt_curve_tangent_index(curve, key, PT_TANGENT_OUT), spline + 2 * width, size);
    }
    pt_block_release(curve->values);
    curve->values = values;
    curve->tangents = tangents;
    return true;
}
