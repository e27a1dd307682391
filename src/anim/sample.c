#include "anim/sample.h"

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

/* -1 if a key's rotation has to be negated to lie in the hemisphere of the other key's rotation. */
static float hemisphere_sign(const pt_curve *curve, int key, int other)
{
    const bool opposite = pt_property_is_rotation(curve->path.property) &&
                          pt_quat_dot(read_rotation(pt_curve_value(curve, key)),
                                      read_rotation(pt_curve_value(curve, other))) < 0;
    return opposite ? -1.0F : 1.0F;
}

/* The harmonic mean of the slopes on either side, which never overshoots a key. */
float pt_curve_auto_tangent(const pt_curve *curve, int key, int component)
{
    if (key == 0 || key == pt_count(curve->times) - 1) {
        return 0;
    }
    const float own = pt_curve_value(curve, key)[component];
    const float rise_before =
        own - hemisphere_sign(curve, key - 1, key) * pt_curve_value(curve, key - 1)[component];
    const float rise_after =
        hemisphere_sign(curve, key + 1, key) * pt_curve_value(curve, key + 1)[component] - own;
    if (rise_before * rise_after <= 0) {
        return 0;
    }
    const float *times = &curve->times[key];
    return 2 / ((times[0] - times[-1]) / rise_before + (times[1] - times[0]) / rise_after);
}

static void blend_components(const pt_curve *curve, int key, float fraction, float *value)
{
    const pt_interpolation mode = pt_curve_mode(curve, key);
    const float *from = pt_curve_value(curve, key);
    const float *to = pt_curve_value(curve, key + 1);
    const float span = curve->times[key + 1] - curve->times[key];
    const float sign = mode == PT_CUBIC ? 1 : hemisphere_sign(curve, key + 1, key);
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

void pt_curve_sample(const pt_curve *curve, float time, float *value)
{
    const int next = pt_curve_keys_up_to(curve, time);
    const int key = pt_max(next - 1, 0);
    const pt_interpolation mode = pt_curve_mode(curve, key);
    if (next == 0 || next == pt_count(curve->times) || mode == PT_STEP || time == curve->times[key]) {
        memcpy(value, pt_curve_value(curve, key), (size_t)curve->width * sizeof *value);
        return;
    }
    float fraction = (time - curve->times[key]) / (curve->times[next] - curve->times[key]);
    fraction = mode == PT_EASE ? pt_smooth_step(fraction) : fraction;
    if (pt_property_is_rotation(curve->path.property) && (mode == PT_LINEAR || mode == PT_EASE)) {
        const pt_quat rotation = pt_quat_slerp(read_rotation(pt_curve_value(curve, key)),
                                               read_rotation(pt_curve_value(curve, next)), fraction);
        memcpy(value, &rotation, sizeof rotation);
    } else {
        blend_components(curve, key, fraction, value);
    }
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
