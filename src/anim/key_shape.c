#include "anim/key_shape.h"

#include "anim/curve_edit.h"
#include "anim/key_storage.h"
#include "anim/sample.h"

/* Radians. An edit's turns that end further than this from its value were overridden by a later edit. */
static const float MAX_TURN_ERROR = 1.5F;

/* Radians. A shorter arc has no direction to go round the other way. */
static const float MIN_ARC = 1e-3F;

static bool store_ease(pt_curve *curve, int key, pt_tangent_side side, float ease)
{
    pt_easing easing = pt_curve_easing(curve, key, side);
    easing.ease = ease;
    return pt_curve_store_easing(curve, key, side, easing);
}

/* The same motion as PT_EASE, with each end's ease on its key. */
static bool separate_eases(pt_curve *curve, int key)
{
    const pt_timing timing = pt_timing_of(curve, key);
    return store_ease(curve, key, PT_TANGENT_OUT, timing.start_ease) &&
           store_ease(curve, key + 1, PT_TANGENT_IN, timing.end_ease) &&
           pt_curve_store_mode(curve, key, PT_LINEAR);
}

static bool straighten_tangent(pt_curve *curve, int key, pt_tangent_side side)
{
    float *tangent = pt_curve_edit_tangent(curve, key, side);
    if (tangent) {
        pt_curve straight = *curve;
        straight.interpolation = PT_LINEAR;
        straight.modes = NULL;
        straight.easing = NULL;
        pt_curve_key_slope(&straight, key, side, tangent);
    }
    return tangent != NULL;
}

/* PT_STEP beyond the curve's ends. */
static pt_interpolation mode_beside(const pt_curve *curve, int key, pt_tangent_side side)
{
    const int start = side == PT_TANGENT_IN ? key - 1 : key;
    return start >= 0 && start < pt_count(curve->times) - 1 ? pt_curve_mode(curve, start) : PT_STEP;
}

bool pt_curve_set_ease(pt_curve *curve, int key, pt_tangent_side side, float amount)
{
    const pt_interpolation mode = mode_beside(curve, key, side);
    if (amount == 0 && mode == PT_EASE && !separate_eases(curve, side == PT_TANGENT_IN ? key - 1 : key)) {
        return false;
    }
    return store_ease(curve, key, side, amount) &&
           (amount != 0 || mode != PT_CUBIC || straighten_tangent(curve, key, side));
}

bool pt_curve_set_overshoot(pt_curve *curve, int key, pt_tangent_side side, float amount)
{
    pt_easing easing = pt_curve_easing(curve, key, side);
    easing.overshoot = amount;
    easing.ease = amount != 0 && mode_beside(curve, key, side) == PT_CUBIC ? 1 : easing.ease;
    return pt_curve_store_easing(curve, key, side, easing);
}

static pt_quat rotation_of(const pt_curve *curve, int key)
{
    return pt_quat_from_floats(pt_curve_value(curve, key));
}

bool pt_curve_set_whole_turns(pt_curve *curve, int key, pt_vec3 turns)
{
    return pt_curve_fit_turns(curve, key, &(pt_turns){{pt_vec3_scale(turns, (float)(2 * PT_PI))}});
}

bool pt_curve_take_long_way(pt_curve *curve, int key)
{
    const pt_arc arc = pt_arc_between(rotation_of(curve, key - 1), &(pt_turns){0}, rotation_of(curve, key));
    const pt_vec3 short_way = arc.vectors[PT_TURN_AXES];
    return pt_vec3_length(short_way) < MIN_ARC ||
           pt_curve_set_whole_turns(curve, key, pt_vec3_scale(pt_vec3_normalize(short_way), -1));
}

static void add_turns(pt_turns *sum, const pt_turns *later)
{
    for (int i = PT_TURN_AXES - 1; i >= 0; i--) {
        pt_turns_add(sum, later->vectors[i]);
    }
}

/* The turns of the curve's own motion, from a key to a time that is no later than the next key. */
static pt_turns turns_since(const pt_curve *curve, int key, float time)
{
    if (key + 1 == pt_count(curve->times)) {
        return (pt_turns){0};
    }
    const pt_segment segment = pt_segment_of(curve, key);
    const bool is_at_next = time >= curve->times[key + 1] - PT_KEY_TOLERANCE;
    const float fraction =
        pt_curve_mode(curve, key) == PT_STEP ? 0 : (time - curve->times[key]) / segment.span;
    return pt_segment_turns(&segment, 0, is_at_next ? 1 : fraction);
}

/* The angle by which turns from one rotation miss another. */
static float miss(pt_quat from, const pt_turns *turns, pt_quat to)
{
    return pt_vec3_length(pt_arc_between(from, turns, to).vectors[PT_TURN_AXES]);
}

/* Turns about different axes may pass half a turn together, as a lean and a twist do. */
static pt_turns fit_sum(pt_quat from, const pt_turns *turns, pt_quat to)
{
    const pt_turns fitted = pt_turns_fit(from, turns, to);
    const pt_turns joined = {
        {pt_vec3_add(turns->vectors[0], pt_vec3_add(turns->vectors[1], turns->vectors[2]))}};
    return pt_turns_are_empty(&fitted) && miss(from, &joined, to) < MAX_TURN_ERROR / 2
               ? pt_turns_fit(from, &joined, to)
               : fitted;
}

/* An edit starts from the pose at the playhead, which is at the new key or, as in `key 0; rotate; key 1`, at
 * the previous key. */
static bool key_after(pt_curve *curve, int previous, float time, const float *value, const pt_turns *edited)
{
    const pt_quat from = rotation_of(curve, previous);
    const pt_quat to = pt_quat_from_floats(value);
    float old[4];
    pt_curve_sample(curve, time, old);
    const float miss_from_here = miss(pt_quat_from_floats(old), edited, to);
    const float miss_from_previous = miss(from, edited, to);
    if (pt_minf(miss_from_here, miss_from_previous) > MAX_TURN_ERROR) {
        return pt_curve_set_key(curve, time, value);
    }
    pt_turns turns =
        miss_from_here < miss_from_previous + MIN_ARC ? turns_since(curve, previous, time) : (pt_turns){0};
    add_turns(&turns, edited);
    turns = fit_sum(from, &turns, to);
    return pt_curve_set_key(curve, time, value) && pt_curve_store_turns(curve, previous + 1, &turns);
}

/* The turns into a first key move nothing, but keep its angles as they were typed. */
static bool key_first(pt_curve *curve, float time, const float *value, const pt_turns *edited)
{
    pt_turns turns = pt_curve_turns(curve, 0);
    add_turns(&turns, edited);
    const pt_arc arc = {.vectors = {turns.vectors[0], turns.vectors[1], turns.vectors[2]}};
    turns = (double)pt_arc_length(&arc) > PT_PI ? turns : (pt_turns){0};
    return pt_curve_set_key(curve, time, value) && pt_curve_store_turns(curve, 0, &turns);
}

bool pt_curve_key_edit(pt_curve *curve, float time, const float *value, const pt_curve *edit)
{
    if (!edit || !pt_curve_turns_into(edit, 0)) {
        return pt_curve_set_key(curve, time, value);
    }
    const pt_turns edited = pt_curve_turns(edit, 0);
    const int existing = pt_count(curve->times) > 0 ? pt_curve_key_at(curve, time) : -1;
    const int previous = (existing >= 0 ? existing : pt_curve_keys_up_to(curve, time)) - 1;
    return previous < 0
               ? key_first(curve, time, value, &edited)
               : key_after(curve, previous, time, value, &edited) && pt_curve_align_segment(curve, previous);
}

bool pt_curve_bridge_turns(pt_curve *curve, pt_time_range range)
{
    const int before = pt_curve_keys_up_to(curve, range.first - PT_KEY_TOLERANCE) - 1;
    const int after = pt_curve_keys_up_to(curve, range.last + PT_KEY_TOLERANCE);
    if (!curve->turns || before < 0 || after == pt_count(curve->times) || after == before + 1) {
        return true;
    }
    pt_turns sum = {0};
    for (int key = before; key < after; key++) {
        const pt_arc arc = pt_curve_arc(curve, key);
        const pt_turns turns = pt_arc_turns(&arc);
        add_turns(&sum, &turns);
    }
    sum = pt_turns_fit(rotation_of(curve, before), &sum, rotation_of(curve, after));
    return pt_curve_store_turns(curve, after, &sum);
}
