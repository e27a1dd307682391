#include "anim/channels.h"

#include "anim/curve_edit.h"
#include "anim/key_storage.h"
#include "anim/sample.h"

/* Degrees within which two sets of angles are the same solution. */
static const float SAME_ANGLES = 1;

/* The sine of 20 degrees. */
static const float GOOD_CLEARANCE = 0.34F;

static bool is_rotation(const pt_channels *channels)
{
    return pt_property_is_rotation(channels->curve.path.property);
}

static pt_vec3 read_vec3(const float *numbers)
{
    return (pt_vec3){numbers[0], numbers[1], numbers[2]};
}

static pt_vec3 angles_of(const pt_channels *channels, int key)
{
    return key < 0 ? channels->frame.start : read_vec3(pt_channels_key(channels, key));
}

static pt_quat rotation_of(const pt_curve *curve, int key)
{
    return pt_quat_from_floats(pt_curve_value(curve, key));
}

static pt_vec3 arrive(const pt_euler_frame *frame, const pt_curve *curve, int key, pt_vec3 from,
                      const pt_turns *turns)
{
    return key == 0 && pt_turns_are_empty(turns)
               ? pt_euler_nearest(frame, rotation_of(curve, key), from)
               : pt_euler_follow(frame, from, turns, rotation_of(curve, key));
}

static const float *find_angles(const pt_curve *curve, const pt_euler_frame *frame)
{
    float *values = pt_block_create(&pt_floats_type, 3 * pt_count(curve->times));
    pt_vec3 angles = frame->start;
    for (int key = 0; values && key < pt_count(curve->times); key++) {
        const pt_turns turns = pt_curve_turns(curve, key);
        angles = arrive(frame, curve, key, angles, &turns);
        memcpy(values + 3 * key, &angles, sizeof angles);
    }
    return values;
}

bool pt_channels_create(pt_channels *channels, const pt_curve *curve, const pt_euler_frame *frame)
{
    const bool rotates = pt_property_is_rotation(curve->path.property);
    const float *values = rotates ? find_angles(curve, frame) : pt_block_retain(curve->values);
    if (values) {
        *channels = (pt_channels){pt_curve_retain(curve), *frame,
                                  pt_channel_count(curve->path.property, curve->width), values};
    }
    return values != NULL;
}

void pt_channels_release(pt_channels *channels)
{
    pt_curve_release(&channels->curve);
    pt_block_release(channels->values);
    *channels = (pt_channels){0};
}

static bool rotations_equal(pt_quat a, pt_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

bool pt_channels_are_of(const pt_channels *channels, const pt_curve *curve, const pt_euler_frame *frame)
{
    const pt_curve *own = &channels->curve;
    return own->times == curve->times && own->values == curve->values && own->modes == curve->modes &&
           own->tangents == curve->tangents && own->easing == curve->easing && own->turns == curve->turns &&
           own->interpolation == curve->interpolation && pt_paths_equal(own->path, curve->path) &&
           channels->frame.order == frame->order && rotations_equal(channels->frame.outer, frame->outer) &&
           rotations_equal(channels->frame.inner, frame->inner) &&
           pt_vec3_equal(channels->frame.start, frame->start);
}

/* Where the angles would be if a shaped or cubic segment were made of them, and not of quaternions. */
static pt_vec3 estimate_angles(const pt_channels *channels, float time)
{
    const pt_curve *curve = &channels->curve;
    const int next = pt_curve_keys_up_to(curve, time);
    const int key = pt_max(next - 1, 0);
    if (next == 0 || next == pt_count(curve->times) || pt_curve_mode(curve, key) == PT_STEP) {
        return angles_of(channels, key);
    }
    const float fraction = (time - curve->times[key]) / (curve->times[next] - curve->times[key]);
    if (!pt_curve_turns_into(curve, next)) {
        const pt_timing timing = pt_timing_of(curve, key);
        return pt_vec3_lerp(angles_of(channels, key), angles_of(channels, next),
                            pt_timing_progress(&timing, fraction));
    }
    const pt_segment segment = pt_segment_of(curve, key);
    return pt_vec3_lerp(angles_of(channels, key), angles_of(channels, next),
                        pt_segment_progress(&segment, fraction));
}

void pt_channels_sample(const pt_channels *channels, float time, float *values)
{
    if (!is_rotation(channels)) {
        pt_curve_sample(&channels->curve, time, values);
        return;
    }
    float rotation[4];
    pt_curve_sample(&channels->curve, time, rotation);
    const pt_vec3 angles =
        pt_euler_nearest(&channels->frame, pt_quat_from_floats(rotation), estimate_angles(channels, time));
    memcpy(values, &angles, sizeof angles);
}

void pt_channels_slopes(const pt_channels *channels, int key, pt_tangent_side side, float *slopes)
{
    if (!is_rotation(channels)) {
        pt_curve_key_slope(&channels->curve, key, side, slopes);
        return;
    }
    float slope[4];
    pt_curve_key_slope(&channels->curve, key, side, slope);
    const pt_vec3 velocity =
        pt_angular_velocity(rotation_of(&channels->curve, key), pt_quat_from_floats(slope));
    const pt_vec3 rates = pt_euler_rates(&channels->frame, angles_of(channels, key), velocity);
    memcpy(slopes, &rates, sizeof rates);
}

/* The least clearance along the curve. */
static float clearance_of(const pt_curve *curve, const pt_euler_frame *frame)
{
    enum { SAMPLES = 2000 };
    const float first = curve->times[0];
    const float length = curve->times[pt_count(curve->times) - 1] - first;
    float least = 1;
    for (int i = 0; i <= SAMPLES; i++) {
        float rotation[4];
        pt_curve_sample(curve, first + length * (float)i / SAMPLES, rotation);
        least = pt_minf(least, pt_euler_clearance(frame, pt_quat_from_floats(rotation)));
    }
    return least;
}

pt_euler_order pt_channels_best_order(const pt_curve *curve, const pt_euler_frame *frame)
{
    pt_euler_frame tried = *frame;
    tried.order = PT_EULER_ZYX;
    pt_euler_order best = PT_EULER_ZYX;
    float best_clearance = clearance_of(curve, &tried);
    for (tried.order = PT_EULER_YXZ; best_clearance < GOOD_CLEARANCE && tried.order > PT_EULER_ZYX;
         tried.order--) {
        const float clearance = clearance_of(curve, &tried);
        best = clearance > best_clearance ? tried.order : best;
        best_clearance = pt_maxf(clearance, best_clearance);
    }
    return best;
}

/* Whether the old way into a key had each angle change at a constant rate. */
static bool had_euler_turns(const pt_channels *channels, int key)
{
    const pt_vec3 from = angles_of(channels, key - 1);
    const pt_arc arc = pt_curve_arc(&channels->curve, key - 1);
    const pt_quat expected =
        pt_euler_rotation(&channels->frame, pt_vec3_lerp(from, angles_of(channels, key), 0.37F));
    return (double)pt_quat_angle_between(pt_arc_rotation(&arc, 0.37F), expected) <
           pt_radians((double)SAME_ANGLES);
}

/* Gives a key the first of these that arrives with the angles: no turns, its old turns about another axis, or
 * the turns of the angles themselves. */
static bool connect(const pt_channels *channels, pt_curve *curve, int key, pt_vec3 from, pt_vec3 to)
{
    const pt_euler_frame *frame = &channels->frame;
    pt_turns turns = {0};
    if (key > 0 && pt_curve_turns_into(&channels->curve, key) && !had_euler_turns(channels, key)) {
        const pt_turns old = pt_curve_turns(&channels->curve, key);
        turns = pt_turns_fit(rotation_of(curve, key - 1), &old, rotation_of(curve, key));
    }
    const bool is_long = pt_turns_are_empty(&turns) && pt_euler_distance(from, to) > 180 + SAME_ANGLES;
    if (is_long || pt_euler_distance(arrive(frame, curve, key, from, &turns), to) > SAME_ANGLES) {
        turns = pt_euler_turns(frame, from, to);
    }
    return pt_curve_store_turns(curve, key, &turns) && pt_curve_align_segment(curve, key - 1);
}

/* A quaternion's tangent belongs to its value, so it is made again from the angles' rates. */
static bool keep_rates(const pt_channels *channels, pt_curve *curve, int key, pt_vec3 angles)
{
    for (pt_tangent_side side = PT_TANGENT_IN; curve->tangents && side <= PT_TANGENT_OUT; side++) {
        float rates[3];
        pt_channels_slopes(channels, key, side, rates);
        const pt_quat slope = pt_rotation_slope(
            rotation_of(curve, key), pt_euler_velocity(&channels->frame, angles, read_vec3(rates)));
        float *tangent = pt_curve_edit_tangent(curve, key, side);
        if (!tangent) {
            return false;
        }
        memcpy(tangent, &slope, sizeof slope);
    }
    return true;
}

static bool store_angles(const pt_channels *channels, pt_curve *curve, int key, pt_vec3 angles)
{
    pt_quat rotation = pt_quat_normalize(pt_euler_rotation_to_key(&channels->frame, angles));
    rotation = pt_quat_dot(rotation, rotation_of(curve, key)) < 0 ? pt_quat_negate(rotation) : rotation;
    return pt_curve_store_value(curve, key,
                                (const float[]){rotation.x, rotation.y, rotation.z, rotation.w}) &&
           keep_rates(channels, curve, key, angles);
}

bool pt_channels_set_keys(const pt_channels *channels, pt_curve *curve, int first, int end,
                          const float *values)
{
    bool good = true;
    for (int key = first; good && key < end; key++) {
        const float *own = values + (key - first) * channels->count;
        good = is_rotation(channels) ? store_angles(channels, curve, key, read_vec3(own))
                                     : pt_curve_store_value(curve, key, own);
    }
    pt_vec3 from = is_rotation(channels) ? angles_of(channels, first - 1) : (pt_vec3){0, 0, 0};
    for (int key = first; good && is_rotation(channels) && key <= pt_min(end, pt_count(curve->times) - 1);
         key++) {
        const pt_vec3 to = key < end ? read_vec3(values + 3 * (key - first)) : angles_of(channels, key);
        good = connect(channels, curve, key, from, to);
        from = to;
    }
    return good;
}

bool pt_channels_set_slopes(const pt_channels *channels, pt_curve *curve, int key, pt_tangent_side side,
                            const float *slopes)
{
    if (!is_rotation(channels)) {
        return pt_curve_set_tangent(curve, key, side, slopes);
    }
    const pt_vec3 velocity = pt_euler_velocity(&channels->frame, angles_of(channels, key), read_vec3(slopes));
    const pt_quat slope = pt_rotation_slope(rotation_of(curve, key), velocity);
    return pt_curve_set_tangent(curve, key, side, (const float[]){slope.x, slope.y, slope.z, slope.w});
}
