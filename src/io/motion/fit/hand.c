/* A hand: from its own points if the layout has any. Otherwise the wrist is straight and the fingers are
 * relaxed, except on the floor, where the hand lies flat. */
#include "humanoid/humanoid.h"
#include "io/motion/fit/fit_steps.h"

/* Leg lengths: the heights of the wrist between which a hand comes to lie on the floor. */
static const float IN_AIR = 0.26F;
static const float ON_FLOOR = 0.1F;

/* Degrees. */
static const float RELAXED_CURL[PT_KNUCKLES] = {14, 22, 12};
static const float RELAXED_PRONATION = 15;
static const float MAX_WRIST_SPEED = 450; /* a second */
static const float MAX_FOREARM_TWIST = 120;

static const float LAST_KNUCKLE_SHARE = 0.6F;         /* of the bend of the knuckle before it */
static const pt_vec3 THUMB_SIDE = {0, -0.55F, 0.83F}; /* where a thumb's tip is, from the line of the hand */

static pt_vec3 hand_axis(pt_side side)
{
    return (pt_vec3){pt_side_sign(side), 0, 0};
}

static bool has_palm(const pt_body_track *track, pt_side side)
{
    return pt_body_track_has(track, pt_finger_role(side, PT_INDEX, 0)) &&
           pt_body_track_has(track, pt_finger_role(side, PT_LITTLE, 0));
}

static pt_quat from_palm(const pt_body_track *track, int frame, pt_side side)
{
    const pt_vec3 index = pt_body_track_at(track, frame, pt_finger_role(side, PT_INDEX, 0));
    const pt_vec3 little = pt_body_track_at(track, frame, pt_finger_role(side, PT_LITTLE, 0));
    const pt_vec3 wrist = pt_body_track_at(track, frame, pt_role_on(PT_ROLE_HAND, side));
    return pt_fit_frame(hand_axis(side), pt_vec3_sub(pt_vec3_lerp(index, little, 0.35F), wrist),
                        pt_vec3_axis(2), pt_vec3_sub(index, little));
}

static pt_quat from_tips(const pt_body_track *track, int frame, pt_side side, pt_quat forearm)
{
    const int wrist = pt_landmark_on(PT_ROLE_HAND, side);
    const int thumb = pt_landmark_on(PT_LANDMARK_THUMB_TIP, side);
    const pt_vec3 along = pt_body_track_span(track, frame, wrist, pt_landmark_on(PT_LANDMARK_HAND_TIP, side));
    return pt_body_track_has(track, thumb) ? pt_fit_frame(hand_axis(side), along, THUMB_SIDE,
                                                          pt_body_track_span(track, frame, wrist, thumb))
                                           : pt_fit_aim(forearm, hand_axis(side), along);
}

/* Palm down, with the fingers pointing on from the forearm or, under an upright forearm, ahead of the chest.
 * `support` is how far the hand lies on the floor. A hand that is palm up stays so, and is only lifted. */
static pt_quat lay_on_floor(const pt_fit_pose *pose, pt_side side, float support)
{
    const pt_vec3 up = pt_vec3_axis(1);
    const pt_quat pronation = pt_quat_from_axis_angle(pt_vec3_axis(0), pt_radians((double)RELAXED_PRONATION));
    const pt_quat forearm = pt_quat_mul(pose->rotations[pt_role_on(PT_ROLE_LOWER_ARM, side)], pronation);
    const pt_vec3 along = pt_quat_rotate(forearm, hand_axis(side));
    const pt_vec3 ahead = pt_quat_rotate(pose->rotations[PT_ROLE_UPPER_CHEST], (pt_vec3){0, 0.6F, 0.6F});
    const pt_vec3 fingers = pt_vec3_reject(pt_vec3_mul_add(along, ahead, along.y * along.y), up);
    const float lift =
        support * pt_fit_fade(along.y, 0.1F, -0.1F) * pt_fit_fade(pt_vec3_length(fingers), 0, 0.3F);
    const pt_vec3 axis = pt_vec3_normalize(pt_vec3_lerp(along, pt_vec3_normalize(fingers), lift));
    const pt_quat lifted = pt_fit_aim(forearm, hand_axis(side), axis);
    const double roll = pt_fit_angle_about(axis, pt_quat_rotate(lifted, up), up);
    const float reach =
        pt_fit_fade((float)fabs(pt_degrees(roll)), 180, 110) * pt_fit_fade(fabsf(axis.y), 1, 0.6F);
    return pt_fit_twist(lifted, axis, (double)(support * reach) * roll);
}

/* The forearm takes half of the hand's twist, as its skin does. */
static void share_twist(pt_quat *rotations, pt_side side)
{
    const pt_role hand = pt_role_on(PT_ROLE_HAND, side);
    const pt_vec3 along = pt_quat_rotate(rotations[hand - 1], hand_axis(side));
    const pt_quat straight = pt_fit_aim(rotations[hand], hand_axis(side), along);
    const double twist = pt_fit_angle_about(along, pt_quat_rotate(rotations[hand - 1], pt_vec3_axis(2)),
                                            pt_quat_rotate(straight, pt_vec3_axis(2)));
    const float share = 0.5F * pt_fit_fade((float)fabs(pt_degrees(twist)), 180, MAX_FOREARM_TWIST);
    rotations[hand - 1] = pt_fit_twist(rotations[hand - 1], along, (double)share * twist);
}

static void fit_finger(const pt_fit *fit, int frame, pt_role first, float curl)
{
    pt_quat *rotations = fit->poses[frame].rotations;
    const pt_quat axes = pt_profile_axes(first);
    bool is_measured = true;
    for (int knuckle = 0; knuckle < PT_KNUCKLES; knuckle++) {
        is_measured &= pt_body_track_has(fit->track, (int)first + knuckle);
    }
    pt_quat above = rotations[pt_role_parent(first)];
    for (int knuckle = 0; knuckle < PT_KNUCKLES; knuckle++) {
        const int role = (int)first + knuckle;
        if (!is_measured) {
            const double angle = pt_radians((double)(curl * RELAXED_CURL[knuckle]));
            above = pt_quat_mul(above, pt_quat_from_axis_angle(pt_quat_rotate(axes, pt_vec3_axis(0)), angle));
        } else if (knuckle < PT_KNUCKLES - 1) {
            above = pt_fit_aim(above, pt_quat_rotate(axes, pt_vec3_axis(1)),
                               pt_body_track_span(fit->track, frame, role, role + 1));
        } else {
            const pt_quat bend = pt_quat_mul(pt_quat_inverse(rotations[role - 2]), above);
            above = pt_quat_mul(above, pt_quat_slerp(PT_QUAT_IDENTITY, bend, LAST_KNUCKLE_SHARE));
        }
        rotations[role] = above;
    }
}

/* A hand that lands on the floor may have to turn far, so the wrist starts early enough. */
static void limit_wrist_speed(const pt_fit *fit, pt_role hand)
{
    const float max_step = (float)pt_radians((double)(MAX_WRIST_SPEED / fit->fps));
    pt_quat later = PT_QUAT_IDENTITY;
    for (int frame = fit->track->frames - 1; frame >= 0; frame--) {
        pt_quat *rotations = fit->poses[frame].rotations;
        const pt_quat wrist = pt_quat_mul(pt_quat_inverse(rotations[hand - 1]), rotations[hand]);
        const float step = frame < fit->track->frames - 1 ? pt_quat_angle_between(later, wrist) : 0;
        later = step > max_step ? pt_quat_slerp(later, wrist, max_step / step) : wrist;
        rotations[hand] = pt_quat_normalize(pt_quat_mul(rotations[hand - 1], later));
    }
}

static float floor_support(const pt_fit *fit, int frame, pt_role hand)
{
    return pt_fit_fade(pt_body_track_at(fit->track, frame, hand).y / fit->leg_length, IN_AIR, ON_FLOOR);
}

static void fit_wrist(const pt_fit *fit, pt_side side)
{
    const pt_body_track *track = fit->track;
    const pt_role hand = pt_role_on(PT_ROLE_HAND, side);
    const bool has_tip = pt_body_track_has(track, pt_landmark_on(PT_LANDMARK_HAND_TIP, side));
    for (int frame = 0; frame < track->frames; frame++) {
        pt_quat *rotations = fit->poses[frame].rotations;
        if (has_palm(track, side)) {
            rotations[hand] = from_palm(track, frame, side);
        } else if (has_tip) {
            rotations[hand] = from_tips(track, frame, side, rotations[hand - 1]);
        } else {
            rotations[hand] = lay_on_floor(&fit->poses[frame], side, floor_support(fit, frame, hand));
        }
    }
    if (!has_palm(track, side) && !has_tip) {
        limit_wrist_speed(fit, hand);
    }
}

void pt_fit_hand(const pt_fit *fit, pt_side side)
{
    fit_wrist(fit, side);
    for (int frame = 0; frame < fit->track->frames; frame++) {
        share_twist(fit->poses[frame].rotations, side);
        const float freedom = 1 - floor_support(fit, frame, pt_role_on(PT_ROLE_HAND, side));
        for (pt_finger finger = PT_THUMB; finger < PT_FINGER_COUNT; finger++) {
            const float curl = finger == PT_THUMB ? 0.5F : 0.7F + 0.15F * (float)finger;
            fit_finger(fit, frame, pt_finger_role(side, finger, 0), freedom * curl);
        }
    }
}
