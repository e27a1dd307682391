#include "model/curve.h"

#include <string.h>

const pt_block_type pt_curves_type =
    PT_BLOCK_TYPE(pt_curve, offsetof(pt_curve, target), offsetof(pt_curve, times), offsetof(pt_curve, values),
                  offsetof(pt_curve, modes), offsetof(pt_curve, tangents), offsetof(pt_curve, constraint));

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

static pt_quat read_rotation(const float *value)
{
    return pt_quat_normalize((pt_quat){value[0], value[1], value[2], value[3]});
}

float pt_curves_end(const pt_curve *curves)
{
    float end = 0;
    for (int i = 0; i < pt_count(curves); i++) {
        end = pt_maxf(end, curves[i].times[pt_count(curves[i].times) - 1]);
    }
    return end;
}

const pt_curve *pt_curves_find_like(const pt_curve *curves, const pt_curve *like)
{
    for (int i = 0; i < pt_count(curves); i++) {
        if (curves[i].property == like->property && strcmp(curves[i].target, like->target) == 0 &&
            (!like->constraint || strcmp(curves[i].constraint, like->constraint) == 0)) {
            return &curves[i];
        }
    }
    return NULL;
}

const pt_curve *pt_curves_find(const pt_curve *curves, const char *bone, pt_property property)
{
    return pt_curves_find_like(curves, &(pt_curve){.target = bone, .property = property});
}

/* With slopes a second, over `span` seconds. */
static float hermite(float from, float out_slope, float to, float in_slope, float span, float u)
{
    const float to_weight = u * u * (3 - 2 * u);
    const float slopes = span * u * (u - 1) * (u - 1) * out_slope + span * u * u * (u - 1) * in_slope;
    return (1 - to_weight) * from + to_weight * to + slopes;
}

float pt_curve_cubic_slope(const pt_curve *curve, int key, int component, float fraction)
{
    const float u = fraction;
    const float rise = pt_curve_value(curve, key + 1)[component] - pt_curve_value(curve, key)[component];
    return 6 * u * (1 - u) * rise / (curve->times[key + 1] - curve->times[key]) +
           (u - 1) * (3 * u - 1) * pt_curve_tangent(curve, key, PT_TANGENT_OUT)[component] +
           u * (3 * u - 2) * pt_curve_tangent(curve, key + 1, PT_TANGENT_IN)[component];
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

/* -1 if a key's rotation has to be negated to lie on the side of the sphere where another's does. */
static float sign_beside(const pt_curve *curve, int key, int other)
{
    const bool opposite =
        curve->property == PT_ROTATION && pt_quat_dot(read_rotation(pt_curve_value(curve, key)),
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
        own - sign_beside(curve, key - 1, key) * pt_curve_value(curve, key - 1)[component];
    const float rise_after =
        sign_beside(curve, key + 1, key) * pt_curve_value(curve, key + 1)[component] - own;
    if (rise_before * rise_after <= 0) {
        return 0;
    }
    const float *times = &curve->times[key];
    return 2 / ((times[0] - times[-1]) / rise_before + (times[1] - times[0]) / rise_after);
}

static void blend_components(const pt_curve *curve, int key, float share, float *value)
{
    const pt_interpolation mode = pt_curve_mode(curve, key);
    const float *from = pt_curve_value(curve, key);
    const float *to = pt_curve_value(curve, key + 1);
    const float span = curve->times[key + 1] - curve->times[key];
    const float sign = mode == PT_CUBIC ? 1 : sign_beside(curve, key + 1, key);
    for (int i = 0; i < curve->width; i++) {
        if (mode == PT_CUBIC) {
            value[i] = hermite(from[i], pt_curve_tangent(curve, key, PT_TANGENT_OUT)[i], to[i],
                               pt_curve_tangent(curve, key + 1, PT_TANGENT_IN)[i], span, share);
        } else if (mode == PT_SMOOTH) {
            value[i] = hermite(from[i], pt_curve_auto_tangent(curve, key, i), sign * to[i],
                               sign * pt_curve_auto_tangent(curve, key + 1, i), span, share);
        } else {
            value[i] = from[i] + (sign * to[i] - from[i]) * share;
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
    float share = (time - curve->times[key]) / (curve->times[next] - curve->times[key]);
    share = mode == PT_EASE ? pt_smooth_step(share) : share;
    if (curve->property == PT_ROTATION && (mode == PT_LINEAR || mode == PT_EASE)) {
        const pt_quat rotation = pt_quat_slerp(read_rotation(pt_curve_value(curve, key)),
                                               read_rotation(pt_curve_value(curve, next)), share);
        memcpy(value, &rotation, sizeof rotation);
    } else {
        blend_components(curve, key, share, value);
    }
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

void pt_curve_apply(const pt_curve *curve, float time, pt_transform *transform)
{
    float value[4];
    pt_curve_sample(curve, time, value);
    pt_property_write(transform, curve->property, value);
}
