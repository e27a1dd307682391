#include "humanoid/walk_pose.h"

#include "humanoid/hand_poses.h"

/* Shares of the leg's length. */
static const float LONGEST_REACH = 0.997F; /* a knee that locked straight would pop */
static const float SWAY = 0.022F;
static const float SOFTNESS = 0.025F; /* of the hand-over of the hips' height from leg to leg */

static pt_quat about(int axis, float degrees)
{
    return pt_quat_from_axis_angle(pt_vec3_axis(axis), pt_radians((double)degrees));
}

static pt_quat pitched(pt_quat turn, float radians)
{
    return pt_quat_mul(turn, pt_quat_from_axis_angle(pt_vec3_axis(0), (double)radians));
}

static pt_vec3 head_of(const pt_humanoid *figure, pt_role role, pt_side side)
{
    return figure->bones[pt_role_on(role, side)].head;
}

static float half_span(const pt_humanoid *figure, pt_role role)
{
    return (head_of(figure, role, PT_LEFT).x - head_of(figure, role, PT_RIGHT).x) / 2;
}

pt_gait pt_walk_start(const pt_humanoid *figure, const pt_humanoid_pose *posture)
{
    const pt_vec3 seat = pt_vec3_scale(pt_humanoid_pose_hip_centre(figure, posture), 1 / figure->leg);
    const float heading = pt_heading_of(
        pt_vec3_cross(pt_quat_rotate(posture->turns[PT_ROLE_HIPS], pt_vec3_axis(0)), pt_vec3_axis(1)));
    const pt_walk_path course = {
        .position = {seat.x, 0, seat.z}, .heading = heading, .wanted_heading = heading};
    return pt_gait_start(&course, pt_maxf(0.9F * half_span(figure, PT_ROLE_UPPER_LEG) / figure->leg, 0.09F));
}

/* The hips twist with the legs and the chest against them. The head stays level, and looks into a turn. */
static void pose_trunk(const pt_humanoid *figure, const pt_gait *gait, float sway, pt_humanoid_pose *posture)
{
    const pt_walk_path *course = &gait->course;
    const pt_quat ahead = pt_heading_rotation(course->heading);
    const pt_quat leaning = pt_quat_mul(ahead, about(0, 2.6F * course->speed));
    const pt_quat hips = pt_quat_mul(pt_quat_mul(ahead, about(1, -8 * gait->swing)), about(2, 2.8F * sway));
    const pt_quat chest = pt_quat_mul(pt_quat_mul(leaning, about(1, 6 * gait->swing + 5 * course->turn_rate)),
                                      about(2, -1.2F * sway));
    pt_role top = PT_ROLE_UPPER_CHEST;
    while (top > PT_ROLE_SPINE && !pt_humanoid_has(figure, top)) {
        top--;
    }
    for (pt_role role = PT_ROLE_HIPS; role <= PT_ROLE_UPPER_CHEST; role++) {
        posture->turns[role] = pt_quat_slerp(
            hips, chest, pt_minf((float)(role - PT_ROLE_HIPS) / (float)(top - PT_ROLE_HIPS), 1));
    }
    posture->turns[PT_ROLE_HEAD] = pt_quat_mul(ahead, about(1, 14 * course->turn_rate));
    posture->turns[PT_ROLE_NECK] = pt_quat_slerp(chest, posture->turns[PT_ROLE_HEAD], 0.5F);
}

/* It hangs clear of the hips, and swings against its own side's leg. */
static void pose_arm(const pt_humanoid *figure, const pt_gait *gait, pt_side side, pt_humanoid_pose *posture)
{
    const float sign = pt_side_sign(side);
    const float arm =
        pt_vec3_distance(head_of(figure, PT_ROLE_UPPER_ARM, side), head_of(figure, PT_ROLE_HAND, side));
    const float clearance = (figure->girth - half_span(figure, PT_ROLE_UPPER_ARM)) / arm + 0.13F;
    const float spread = pt_clampf(62 * clearance, 7, 40);
    const float forward = -sign * gait->swing;
    const pt_quat chest = posture->turns[PT_ROLE_UPPER_CHEST];
    const pt_quat upper =
        pt_quat_mul(pt_quat_mul(chest, about(0, 4 - 25 * forward)), about(2, -sign * (90 - spread)));
    const pt_quat lower = pt_quat_mul(upper, about(1, -sign * (14 + 6 * gait->course.speed + 14 * forward)));
    posture->turns[pt_role_on(PT_ROLE_SHOULDER, side)] = pt_quat_mul(chest, about(2, -sign * 5));
    posture->turns[pt_role_on(PT_ROLE_UPPER_ARM, side)] = upper;
    posture->turns[pt_role_on(PT_ROLE_LOWER_ARM, side)] = lower;
    posture->turns[pt_role_on(PT_ROLE_HAND, side)] = pt_quat_mul(lower, about(2, -sign * 6));
}

/* A foot that rolled about a point so steeply below its ankle would seem to slide. */
static bool is_steep(pt_vec3 pivot)
{
    return -pivot.y > 0.9F * pivot.z;
}

/* Turns the foot, and returns where its ankle is. It rolls about the joint of its toes, or else their tip. */
static pt_vec3 pose_foot(const pt_humanoid *figure, const pt_gait *gait, pt_side side,
                         pt_humanoid_pose *posture)
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const pt_sole *sole = &figure->sole;
    const pt_foot_pose fall = pt_gait_foot(gait, side);
    const pt_quat flat = pt_heading_rotation(fall.place.heading);
    const pt_vec3 toes = pt_vec3_sub(figure->bones[foot + 1].head, figure->bones[foot].head);
    const bool bends_toes = pt_humanoid_has(figure, foot + 1) && !is_steep(toes);
    const pt_vec3 pivot = bends_toes ? toes : (pt_vec3){0, -sole->depth, sole->tip};

    /* A long foot on a short leg rolls less. */
    const float share = is_steep(pivot) ? 0 : pt_minf(0.2F * figure->leg / pt_vec3_length(pivot), 1);
    const float pitch = share * fall.pitch;
    posture->turns[foot] = pitched(flat, pitch);
    posture->turns[foot + 1] = pitched(flat, bends_toes ? share * fall.toe_pitch : pitch);
    pt_vec3 ankle = pt_vec3_scale(fall.place.position, figure->leg);
    ankle.y = figure->floor + sole->depth + fall.lift * figure->leg;
    if (pitch > 0) {
        ankle = pt_vec3_add(
            ankle, pt_vec3_sub(pt_quat_rotate(flat, pivot), pt_quat_rotate(posture->turns[foot], pivot)));
    }

    /* Whatever of the sole dips is lifted, as far as the foot is off the ground. */
    const float dip = pitch > 0 ? (sole->tip - pivot.z) * (float)pt_sin((double)(share * fall.toe_pitch))
                                : sole->heel * (float)pt_sin((double)pitch);
    ankle.y += pt_maxf(dip - 0.6F * fall.lift * figure->leg, 0);
    const pt_quat knee = pt_quat_slerp(flat, pt_heading_rotation(gait->course.heading), 0.4F);
    posture->turns[foot - 1] = posture->turns[foot - 2] = knee;
    return ankle;
}

/* The fingers hang a little curled, and the face is at rest. */
static void relax_details(const pt_humanoid *figure, pt_humanoid_pose *posture)
{
    pt_humanoid_pose gripping = *posture;
    pt_humanoid_pose_shape_hand(figure, &gripping, PT_LEFT, PT_HAND_GRIP);
    pt_humanoid_pose_shape_hand(figure, &gripping, PT_RIGHT, PT_HAND_GRIP);
    for (pt_role role = PT_ROLE_JAW; role < PT_ROLE_COUNT; role++) {
        if (pt_role_is_finger(role)) {
            const pt_quat hand = posture->turns[pt_role_on(PT_ROLE_HAND, pt_role_side(role))];
            posture->turns[role] = pt_quat_slerp(hand, gripping.turns[role], 0.42F);
        } else if (pt_role_is_detail(role)) {
            pt_humanoid_pose_relax(figure, posture, role);
        }
    }
}

static float soft_minimum(float a, float b, float softness)
{
    const float overlap = pt_maxf(softness - fabsf(a - b), 0);
    return pt_minf(a, b) - overlap * overlap / (4 * softness);
}

/* How far the hips may rise for a leg still to reach. */
static float headroom(const pt_humanoid *figure, const pt_humanoid_pose *posture, pt_side side, pt_vec3 ankle)
{
    const float reach = LONGEST_REACH * pt_vec3_distance(head_of(figure, PT_ROLE_UPPER_LEG, side),
                                                         head_of(figure, PT_ROLE_FOOT, side));
    const pt_vec3 way =
        pt_vec3_sub(pt_humanoid_pose_head(figure, posture, pt_role_on(PT_ROLE_UPPER_LEG, side)), ankle);
    return sqrtf(pt_maxf(reach * reach - way.x * way.x - way.z * way.z, 0.25F * reach * reach)) - way.y;
}

pt_humanoid_pose pt_walk_pose(const pt_humanoid *figure, const pt_gait *gait)
{
    const float vigour = pt_smooth_step(gait->vigour);
    const float sway = vigour * (float)pt_cos(2 * PT_PI * ((double)gait->phase - 0.28));
    pt_humanoid_pose posture = pt_humanoid_tpose(figure);
    pose_trunk(figure, gait, sway, &posture);
    pt_vec3 ankles[PT_SIDES];
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        pose_arm(figure, gait, side, &posture);
        ankles[side] = pose_foot(figure, gait, side, &posture);
    }
    relax_details(figure, &posture);
    const pt_vec3 aside =
        pt_quat_rotate(pt_heading_rotation(gait->course.heading), (pt_vec3){SWAY * sway, 0, 0});
    const pt_vec3 seat = pt_vec3_scale(pt_vec3_add(gait->course.position, aside), figure->leg);
    posture.hips =
        pt_vec3_add(posture.hips, pt_vec3_sub(seat, pt_humanoid_pose_hip_centre(figure, &posture)));
    const float softness = SOFTNESS * figure->leg * (0.1F + vigour);
    posture.hips.y += soft_minimum(headroom(figure, &posture, PT_LEFT, ankles[PT_LEFT]),
                                   headroom(figure, &posture, PT_RIGHT, ankles[PT_RIGHT]), softness);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        pt_humanoid_pose_reach(figure, &posture, pt_role_on(PT_ROLE_UPPER_LEG, side), ankles[side]);
    }
    return posture;
}
