#include "anim/sample.h"

/* How far below its keys a tangent or an overshoot may take a value that must stay above zero. */
static const float LOWEST_RATIO = 0.25F;

static pt_quat read_rotation(const float *value)
{
    return pt_quat_normalize(pt_quat_from_floats(value));
}

/* The tangents are in units per second, and the segment lasts `span` seconds. */
static float hermite(float from, float out_tangent, float to, float in_tangent, float span, float u)
{
    const float to_weight = u * u * (3 - 2 * u);
    const float tangent_terms =
        span * u * (u - 1) * (u - 1) * out_tangent + span * u * u * (u - 1) * in_tangent;
    return (1 - to_weight) * from + to_weight * to + tangent_terms;
}

float pt_curve_cubic_slope(const pt_curve *curve, int key, int component, float fraction)
{
    const float u = fraction;
    const float rise = pt_curve_value(curve, key + 1)[component] - pt_curve_value(curve, key)[component];
    return 6 * u * (1 - u) * rise / (curve->times[key + 1] - curve->times[key]) +
           (u - 1) * (3 * u - 1) * pt_curve_tangent(curve, key, PT_TANGENT_OUT)[component] +
           u * (3 * u - 2) * pt_curve_tangent(curve, key + 1, PT_TANGENT_IN)[component];
}

static void blend_components(const pt_curve *curve, int key, float fraction, float *value)
{
    const pt_interpolation mode = pt_curve_mode(curve, key);
    const float *from = pt_curve_value(curve, key);
    const float *to = pt_curve_value(curve, key + 1);
    const float span = curve->times[key + 1] - curve->times[key];
    const float sign = mode == PT_CUBIC ? 1 : pt_curve_hemisphere_sign(curve, key + 1, key);
    for (int i = 0; i < curve->width; i++) {
        if (mode == PT_CUBIC) {
            value[i] = hermite(from[i], pt_curve_tangent(curve, key, PT_TANGENT_OUT)[i], to[i],
                               pt_curve_tangent(curve, key + 1, PT_TANGENT_IN)[i], span, fraction);
        } else if (mode == PT_SMOOTH) {
            value[i] = hermite(from[i], pt_curve_auto_tangent(curve, key, i), sign * to[i],
                               sign * pt_curve_auto_tangent(curve, key + 1, i), span, fraction);
        } else {
            value[i] = from[i] + (sign * to[i] - from[i]) * fraction;
        }
    }
}

/* A value that must stay above zero, such as the zoom, is of no use near zero either. */
static void clamp_to_range(const pt_curve *curve, int key, float *value)
{
    const pt_field *field = &pt_properties[curve->path.property].field;
    const bool is_just_positive = field->minimum > 0 && field->minimum < FLT_EPSILON;
    for (int i = 0; pt_field_has_range(field) && i < curve->width; i++) {
        const float lower_key = pt_minf(pt_curve_value(curve, key)[i], pt_curve_value(curve, key + 1)[i]);
        const float higher_key = pt_maxf(pt_curve_value(curve, key)[i], pt_curve_value(curve, key + 1)[i]);
        const float lowest = is_just_positive ? lower_key * LOWEST_RATIO : pt_minf(field->minimum, lower_key);
        value[i] = pt_clampf(value[i], lowest, pt_maxf(field->maximum, higher_key));
    }
}

/* An overshoot must not turn a mesh inside out. A file's cubic scale is played as it is. */
static void keep_sign_of_scale(const pt_curve *curve, int key, float *value)
{
    for (int i = 0; pt_properties[curve->path.property].type == PT_VALUE_SCALE && i < curve->width; i++) {
        const bool is_positive = pt_curve_value(curve, key)[i] >= 0 && pt_curve_value(curve, key + 1)[i] >= 0;
        value[i] = is_positive ? pt_maxf(value[i], 0) : value[i];
    }
}

static void interpolate(const pt_curve *curve, int key, float fraction, float *value)
{
    const pt_interpolation mode = pt_curve_mode(curve, key);
    const float progress = mode == PT_EASE ? pt_smooth_step(fraction) : fraction;
    if (pt_segment_is_shaped(curve, key)) {
        const pt_segment segment = pt_segment_of(curve, key);
        pt_segment_value(&segment, fraction, value);
        keep_sign_of_scale(curve, key, value);
    } else if (pt_property_is_rotation(curve->path.property) && (mode == PT_LINEAR || mode == PT_EASE)) {
        const pt_quat rotation = pt_quat_slerp(read_rotation(pt_curve_value(curve, key)),
                                               read_rotation(pt_curve_value(curve, key + 1)), progress);
        memcpy(value, &rotation, sizeof rotation);
    } else {
        blend_components(curve, key, progress, value);
    }
}

void pt_curve_key_slope(const pt_curve *curve, int key, pt_tangent_side side, float *slope)
{
    const int start = side == PT_TANGENT_IN ? key - 1 : key;
    const bool has_segment = start >= 0 && start < pt_count(curve->times) - 1;
    const pt_interpolation mode = has_segment ? pt_curve_mode(curve, start) : PT_STEP;
    if (mode == PT_STEP) {
        memset(slope, 0, (size_t)curve->width * sizeof *slope);
    } else if ((mode == PT_CUBIC || mode == PT_SMOOTH) && !pt_segment_is_shaped(curve, start)) {
        for (int i = 0; i < curve->width; i++) {
            slope[i] = mode == PT_CUBIC ? pt_curve_tangent(curve, key, side)[i]
                                        : pt_curve_auto_tangent(curve, key, i);
        }
    } else {
        const pt_segment segment = pt_segment_of(curve, start);
        pt_segment_slope(&segment, (float)(key - start), pt_curve_value(curve, key), slope);
    }
}

void pt_curve_sample(const pt_curve *curve, float time, float *value)
{
    const int next = pt_curve_keys_up_to(curve, time);
    const int key = pt_max(next - 1, 0);
    const pt_interpolation mode = pt_curve_mode(curve, key);
    if (next == 0 || next == pt_count(curve->times) || mode == PT_STEP || time == curve->times[key]) {
        memcpy(value, pt_curve_value(curve, key), (size_t)curve->width * sizeof *value);
        return;
    }
    interpolate(curve, key, (time - curve->times[key]) / (curve->times[next] - curve->times[key]), value);
    clamp_to_range(curve, key, value);
}

void pt_curve_sample_normalized(const pt_curve *curve, float time, float *value)
{
    pt_curve_sample(curve, time, value);
    if (pt_property_is_rotation(curve->path.property)) {
        const pt_quat rotation = read_rotation(value);
        memcpy(value, &rotation, sizeof rotation);
    }
}

void pt_curve_apply(const pt_curve *curve, float time, pt_transform *transform)
{
    float value[4];
    pt_curve_sample(curve, time, value);
    pt_property_write(transform, curve->path.property, value);
}
