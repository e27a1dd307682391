#include "anim/segment.h"

/* So many steps put a sample on each peak of a timing. */
enum { OVERSHOOT_STEPS = 20 };

/* At a constant speed. An eased turn goes up to four times as fast. */
static const float RADIANS_PER_STEP = 0.3F;

static pt_quat rotation_of(const pt_curve *curve, int key)
{
    return pt_quat_from_floats(pt_curve_value(curve, key));
}

float pt_curve_hemisphere_sign(const pt_curve *curve, int key, int other)
{
    const bool opposite = pt_property_is_rotation(curve->path.property) &&
                          pt_quat_dot(pt_quat_normalize(rotation_of(curve, key)),
                                      pt_quat_normalize(rotation_of(curve, other))) < 0;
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
        own - pt_curve_hemisphere_sign(curve, key - 1, key) * pt_curve_value(curve, key - 1)[component];
    const float rise_after =
        pt_curve_hemisphere_sign(curve, key + 1, key) * pt_curve_value(curve, key + 1)[component] - own;
    if (rise_before * rise_after <= 0) {
        return 0;
    }
    const float *times = &curve->times[key];
    return 2 / ((times[0] - times[-1]) / rise_before + (times[1] - times[0]) / rise_after);
}

pt_arc pt_curve_arc(const pt_curve *curve, int key)
{
    const pt_turns turns = pt_curve_turns(curve, key + 1);
    return pt_arc_between(rotation_of(curve, key), &turns, rotation_of(curve, key + 1));
}

static bool is_inner(const pt_curve *curve, int key)
{
    return key > 0 && key < pt_count(curve->times) - 1;
}

/* A smooth curve rests at a key that it overshoots or anticipates. */
static bool has_overshoot(const pt_curve *curve, int key)
{
    return pt_curve_easing(curve, key, PT_TANGENT_IN).overshoot != 0 ||
           pt_curve_easing(curve, key, PT_TANGENT_OUT).overshoot != 0;
}

static bool is_beside_turns(const pt_curve *curve, int key)
{
    return is_inner(curve, key) && (pt_curve_turns_into(curve, key) || pt_curve_turns_into(curve, key + 1));
}

static bool is_set(pt_easing easing)
{
    return easing.ease != 0 || easing.overshoot != 0;
}

bool pt_segment_is_shaped(const pt_curve *curve, int key)
{
    const pt_interpolation mode = pt_curve_mode(curve, key);
    if ((!curve->easing && !curve->turns) || mode == PT_STEP) {
        return false;
    }
    if (mode == PT_SMOOTH && (has_overshoot(curve, key) || has_overshoot(curve, key + 1) ||
                              is_beside_turns(curve, key) || is_beside_turns(curve, key + 1))) {
        return true;
    }
    return pt_curve_turns_into(curve, key + 1) || is_set(pt_curve_easing(curve, key, PT_TANGENT_OUT)) ||
           is_set(pt_curve_easing(curve, key + 1, PT_TANGENT_IN));
}

/* One component of the tangent at an end of a cubic or smooth segment. */
static float end_tangent(const pt_segment *segment, pt_tangent_side side, int component)
{
    const pt_curve *curve = segment->curve;
    const int key = segment->key + (side == PT_TANGENT_IN);
    if (pt_curve_mode(curve, segment->key) == PT_CUBIC) {
        return pt_curve_tangent(curve, key, side)[component];
    }
    return has_overshoot(curve, key) ? 0 : pt_curve_auto_tangent(curve, key, component);
}

static pt_vec3 arc_velocity_per_second(const pt_curve *curve, int key, float progress)
{
    const pt_arc arc = pt_curve_arc(curve, key);
    const float span = curve->times[key + 1] - curve->times[key];
    return pt_vec3_scale(pt_arc_velocity(&arc, progress), span > 0 ? 1 / span : 0);
}

/* The harmonic mean of the angular velocities on either side. The keys' components say nothing of turns. */
static pt_vec3 auto_velocity(const pt_curve *curve, int key)
{
    const pt_vec3 before = arc_velocity_per_second(curve, key - 1, 1);
    const pt_vec3 after = arc_velocity_per_second(curve, key, 0);
    if (pt_vec3_dot(before, after) <= 0 || has_overshoot(curve, key)) {
        return (pt_vec3){0, 0, 0};
    }
    const pt_vec3 sum = pt_vec3_add(before, after);
    const pt_vec3 weighted =
        pt_vec3_mul_add(pt_vec3_scale(before, pt_vec3_dot(after, after)), after, pt_vec3_dot(before, before));
    return pt_vec3_scale(weighted, 2 / pt_vec3_dot(sum, sum));
}

static pt_vec3 rotation_correction(const pt_segment *segment, pt_tangent_side side)
{
    const pt_curve *curve = segment->curve;
    const int end = side == PT_TANGENT_IN;
    const int key = segment->key + end;
    const pt_quat tangent = {end_tangent(segment, side, 0), end_tangent(segment, side, 1),
                             end_tangent(segment, side, 2), end_tangent(segment, side, 3)};
    const pt_vec3 wanted = pt_curve_mode(curve, segment->key) == PT_SMOOTH && is_beside_turns(curve, key)
                               ? auto_velocity(curve, key)
                               : pt_angular_velocity(rotation_of(curve, key), tangent);
    return pt_vec3_mul_add(pt_vec3_scale(wanted, segment->span), pt_arc_velocity(&segment->arc, (float)end),
                           -pt_timing_speed(&segment->timing, (float)end));
}

pt_segment pt_segment_of(const pt_curve *curve, int key)
{
    const pt_interpolation mode = pt_curve_mode(curve, key);
    const bool has_tangents = mode == PT_CUBIC || mode == PT_SMOOTH;
    pt_segment segment = {
        .curve = curve,
        .key = key,
        .span = curve->times[key + 1] - curve->times[key],
        .timing = pt_timing_of(curve, key),
        .start_has_tangent = has_tangents && pt_curve_easing(curve, key, PT_TANGENT_OUT).ease == 0,
        .end_has_tangent = has_tangents && pt_curve_easing(curve, key + 1, PT_TANGENT_IN).ease == 0,
    };
    if (pt_property_is_rotation(curve->path.property)) {
        segment.arc = pt_curve_arc(curve, key);
        if (segment.start_has_tangent) {
            segment.start_correction = rotation_correction(&segment, PT_TANGENT_OUT);
        }
        if (segment.end_has_tangent) {
            segment.end_correction = rotation_correction(&segment, PT_TANGENT_IN);
        }
    }
    return segment;
}

static float rise_of(const pt_segment *segment, int component)
{
    return pt_curve_value(segment->curve, segment->key + 1)[component] -
           pt_curve_value(segment->curve, segment->key)[component];
}

static float number_correction(const pt_segment *segment, int component, pt_tangent_weights weights)
{
    const float rise = rise_of(segment, component);
    float correction = 0;
    if (segment->start_has_tangent) {
        correction += weights.start * (end_tangent(segment, PT_TANGENT_OUT, component) * segment->span -
                                       rise * pt_timing_speed(&segment->timing, 0));
    }
    if (segment->end_has_tangent) {
        correction += weights.end * (end_tangent(segment, PT_TANGENT_IN, component) * segment->span -
                                     rise * pt_timing_speed(&segment->timing, 1));
    }
    return correction;
}

static pt_vec3 weigh_corrections(const pt_segment *segment, pt_tangent_weights weights)
{
    return pt_vec3_mul_add(pt_vec3_scale(segment->start_correction, weights.start), segment->end_correction,
                           weights.end);
}

static pt_vec3 correction_at(const pt_segment *segment, float fraction)
{
    return weigh_corrections(segment, pt_timing_tangent_weights(&segment->timing, fraction));
}

void pt_segment_value(const pt_segment *segment, float fraction, float *value)
{
    const pt_curve *curve = segment->curve;
    const float progress = pt_timing_progress(&segment->timing, fraction);
    if (pt_property_is_rotation(curve->path.property)) {
        const pt_quat correction = pt_turn_rotation(correction_at(segment, fraction));
        const pt_quat rotation = pt_quat_mul(correction, pt_arc_rotation(&segment->arc, progress));
        memcpy(value, &rotation, sizeof rotation);
        return;
    }
    for (int i = 0; i < curve->width; i++) {
        value[i] = pt_curve_value(curve, segment->key)[i] + rise_of(segment, i) * progress +
                   number_correction(segment, i, pt_timing_tangent_weights(&segment->timing, fraction));
    }
}

/* Per span. It is exact at the ends, and wherever the correction keeps to one axis. */
static pt_vec3 velocity_at(const pt_segment *segment, float fraction)
{
    const pt_quat correction = pt_turn_rotation(correction_at(segment, fraction));
    const pt_vec3 along = pt_arc_velocity(&segment->arc, pt_timing_progress(&segment->timing, fraction));
    return pt_vec3_mul_add(weigh_corrections(segment, pt_timing_tangent_slopes(&segment->timing, fraction)),
                           pt_quat_rotate(correction, along), pt_timing_speed(&segment->timing, fraction));
}

void pt_segment_slope(const pt_segment *segment, float fraction, const float *at, float *slope)
{
    const float rate = segment->span > 0 ? 1 / segment->span : 0;
    if (pt_property_is_rotation(segment->curve->path.property)) {
        const pt_quat rotation =
            pt_rotation_slope(pt_quat_from_floats(at), pt_vec3_scale(velocity_at(segment, fraction), rate));
        memcpy(slope, &rotation, sizeof rotation);
        return;
    }
    const float speed = pt_timing_speed(&segment->timing, fraction);
    for (int i = 0; i < segment->curve->width; i++) {
        slope[i] =
            rate * (rise_of(segment, i) * speed +
                    number_correction(segment, i, pt_timing_tangent_slopes(&segment->timing, fraction)));
    }
}

float pt_segment_progress(const pt_segment *segment, float fraction)
{
    const float progress = pt_timing_progress(&segment->timing, fraction);
    const pt_vec3 along = pt_arc_velocity(&segment->arc, progress);
    const float square = pt_vec3_dot(along, along);
    const float added = pt_vec3_dot(along, correction_at(segment, fraction));
    return progress + (square > 0 ? added / square : 0);
}

pt_turns pt_segment_turns(const pt_segment *segment, float from, float to)
{
    const pt_arc part = pt_arc_part(&segment->arc, pt_timing_progress(&segment->timing, from),
                                    pt_timing_progress(&segment->timing, to));
    pt_turns turns = pt_arc_turns(&part);
    pt_turns_absorb(&turns, pt_vec3_sub(correction_at(segment, to), correction_at(segment, from)));
    return turns;
}

int pt_segment_steps(const pt_curve *curve, int key)
{
    if (!pt_segment_is_shaped(curve, key)) {
        return 1;
    }
    const int multiple = pt_timing_of(curve, key).count > 2 ? OVERSHOOT_STEPS : 1;
    if (!pt_curve_turns_into(curve, key + 1)) {
        return multiple;
    }
    const pt_arc arc = pt_curve_arc(curve, key);
    return multiple * pt_divide_up(1 + (int)(pt_arc_length(&arc) / RADIANS_PER_STEP), multiple);
}
