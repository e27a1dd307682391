#include "humanoid/walk_pose.h"

#include "humanoid/hand_poses.h"

/* Fractions of the leg's length. */
static const float MAX_EXTENSION = 0.997F; /* a knee that locked straight would pop */
static const float SWAY = 0.022F;
static const float SOFTNESS = 0.025F; /* smooths the hips' height as support passes from leg to leg */

static pt_quat about(int axis, float degrees)
{
    return pt_quat_from_axis_angle(pt_vec3_axis(axis), pt_radians((double)degrees));
}

static pt_quat pitched(pt_quat rotation, float radians)
{
    return pt_quat_mul(rotation, pt_quat_from_axis_angle(pt_vec3_axis(0), (double)radians));
}

static pt_vec3 head_of(const pt_humanoid *humanoid, pt_role role, pt_side side)
{
    return humanoid->bones[pt_role_on(role, side)].head;
}

static float half_span(const pt_humanoid *humanoid, pt_role role)
{
    return (head_of(humanoid, role, PT_LEFT).x - head_of(humanoid, role, PT_RIGHT).x) / 2;
}

pt_gait pt_walk_start(const pt_humanoid *humanoid, const pt_humanoid_pose *pose)
{
    const pt_vec3 hip_centre =
        pt_vec3_scale(pt_humanoid_pose_hip_centre(humanoid, pose), 1 / humanoid->leg_length);
    const float heading = pt_heading_of(
        pt_vec3_cross(pt_quat_rotate(pose->rotations[PT_ROLE_HIPS], pt_vec3_axis(0)), pt_vec3_axis(1)));
    const pt_walk_path path = {
        .position = {hip_centre.x, 0, hip_centre.z}, .heading = heading, .wanted_heading = heading};
    return pt_gait_start(
        &path, pt_maxf(0.9F * half_span(humanoid, PT_ROLE_UPPER_LEG) / humanoid->leg_length, 0.09F));
}

/* The hips twist with the legs, and the chest against the legs. The head stays level, and looks into a
 * curve. */
static void pose_trunk(const pt_humanoid *humanoid, const pt_gait *gait, float sway, pt_humanoid_pose *pose)
{
    const pt_walk_path *path = &gait->path;
    const pt_quat ahead = pt_heading_rotation(path->heading);
    const pt_quat leaning = pt_quat_mul(ahead, about(0, 2.6F * path->speed));
    const pt_quat hips = pt_quat_mul(pt_quat_mul(ahead, about(1, -8 * gait->swing)), about(2, 2.8F * sway));
    const pt_quat chest = pt_quat_mul(pt_quat_mul(leaning, about(1, 6 * gait->swing + 5 * path->turn_rate)),
                                      about(2, -1.2F * sway));
    pt_role top = PT_ROLE_UPPER_CHEST;
    while (top > PT_ROLE_SPINE && !pt_humanoid_has(humanoid, top)) {
        top--;
    }
    for (pt_role role = PT_ROLE_HIPS; role <= PT_ROLE_UPPER_CHEST; role++) {
        pose->rotations[role] = pt_quat_slerp(
            hips, chest, pt_minf((float)(role - PT_ROLE_HIPS) / (float)(top - PT_ROLE_HIPS), 1));
    }
    pose->rotations[PT_ROLE_HEAD] = pt_quat_mul(ahead, about(1, 14 * path->turn_rate));
    pose->rotations[PT_ROLE_NECK] = pt_quat_slerp(chest, pose->rotations[PT_ROLE_HEAD], 0.5F);
}

/* An arm hangs clear of the hips, and swings against the leg on its side. */
static void pose_arm(const pt_humanoid *humanoid, const pt_gait *gait, pt_side side, pt_humanoid_pose *pose)
{
    const float sign = pt_side_sign(side);
    const float arm =
        pt_vec3_distance(head_of(humanoid, PT_ROLE_UPPER_ARM, side), head_of(humanoid, PT_ROLE_HAND, side));
    const float clearance = (humanoid->half_width - half_span(humanoid, PT_ROLE_UPPER_ARM)) / arm + 0.13F;
    const float spread = pt_clampf(62 * clearance, 7, 40);
    const float forward = -sign * gait->swing;
    const pt_quat chest = pose->rotations[PT_ROLE_UPPER_CHEST];
    const pt_quat upper =
        pt_quat_mul(pt_quat_mul(chest, about(0, 4 - 25 * forward)), about(2, -sign * (90 - spread)));
    const pt_quat lower = pt_quat_mul(upper, about(1, -sign * (14 + 6 * gait->path.speed + 14 * forward)));
    pose->rotations[pt_role_on(PT_ROLE_SHOULDER, side)] = pt_quat_mul(chest, about(2, -sign * 5));
    pose->rotations[pt_role_on(PT_ROLE_UPPER_ARM, side)] = upper;
    pose->rotations[pt_role_on(PT_ROLE_LOWER_ARM, side)] = lower;
    pose->rotations[pt_role_on(PT_ROLE_HAND, side)] = pt_quat_mul(lower, about(2, -sign * 6));
}

/* A foot that rolled about a point so steeply below its ankle would seem to slide. */
static bool is_steep(pt_vec3 pivot)
{
    return -pivot.y > 0.9F * pivot.z;
}

/* Rotates the foot, and returns the ankle's position. The foot rolls about the toe joint, or else the tip of
 * the sole. */
static pt_vec3 pose_foot(const pt_humanoid *humanoid, const pt_gait *gait, pt_side side,
                         pt_humanoid_pose *pose)
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const pt_sole *sole = &humanoid->sole;
    const pt_foot_pose foot_pose = pt_gait_foot(gait, side);
    const pt_quat flat = pt_heading_rotation(foot_pose.placement.heading);
    const pt_vec3 toes = pt_vec3_sub(humanoid->bones[foot + 1].head, humanoid->bones[foot].head);
    const bool bends_toes = pt_humanoid_has(humanoid, foot + 1) && !is_steep(toes);
    const pt_vec3 pivot = bends_toes ? toes : (pt_vec3){0, -sole->depth, sole->tip};

    /* A long foot on a short leg rolls less. */
    const float factor =
        is_steep(pivot) ? 0 : pt_minf(0.2F * humanoid->leg_length / pt_vec3_length(pivot), 1);
    const float pitch = factor * foot_pose.pitch;
    pose->rotations[foot] = pitched(flat, pitch);
    pose->rotations[foot + 1] = pitched(flat, bends_toes ? factor * foot_pose.toe_pitch : pitch);
    pt_vec3 ankle = pt_vec3_scale(foot_pose.placement.position, humanoid->leg_length);
    ankle.y = humanoid->floor + sole->depth + foot_pose.lift * humanoid->leg_length;
    if (pitch > 0) {
        ankle = pt_vec3_add(
            ankle, pt_vec3_sub(pt_quat_rotate(flat, pivot), pt_quat_rotate(pose->rotations[foot], pivot)));
    }

    /* Lifts the part of the sole that would dip below the floor, unless the foot is already that high. */
    const float dip = pitch > 0
                          ? (sole->tip - pivot.z) * (float)pt_sin((double)(factor * foot_pose.toe_pitch))
                          : sole->heel * (float)pt_sin((double)pitch);
    ankle.y += pt_maxf(dip - 0.6F * foot_pose.lift * humanoid->leg_length, 0);
    const pt_quat knee = pt_quat_slerp(flat, pt_heading_rotation(gait->path.heading), 0.4F);
    pose->rotations[foot - 1] = pose->rotations[foot - 2] = knee;
    return ankle;
}

/* The fingers hang a little curled, and the face is at rest. */
static void relax_details(const pt_humanoid *humanoid, pt_humanoid_pose *pose)
{
    pt_humanoid_pose gripping = *pose;
    pt_humanoid_pose_shape_hand(humanoid, &gripping, PT_LEFT, PT_HAND_GRIP);
    pt_humanoid_pose_shape_hand(humanoid, &gripping, PT_RIGHT, PT_HAND_GRIP);
    for (pt_role role = PT_ROLE_JAW; role < PT_ROLE_COUNT; role++) {
        if (pt_role_is_finger(role)) {
            const pt_quat hand = pose->rotations[pt_role_on(PT_ROLE_HAND, pt_role_side(role))];
            pose->rotations[role] = pt_quat_slerp(hand, gripping.rotations[role], 0.42F);
        } else if (pt_role_is_detail(role)) {
            pt_humanoid_pose_relax(humanoid, pose, role);
        }
    }
}

static float soft_minimum(float a, float b, float softness)
{
    const float overlap = pt_maxf(softness - fabsf(a - b), 0);
    return pt_minf(a, b) - overlap * overlap / (4 * softness);
}

/* How far the hips may rise while a leg still reaches the ankle. */
static float headroom(const pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_side side, pt_vec3 ankle)
{
    const float reach = MAX_EXTENSION * pt_vec3_distance(head_of(humanoid, PT_ROLE_UPPER_LEG, side),
                                                         head_of(humanoid, PT_ROLE_FOOT, side));
    const pt_vec3 offset =
        pt_vec3_sub(pt_humanoid_pose_head(humanoid, pose, pt_role_on(PT_ROLE_UPPER_LEG, side)), ankle);
    return sqrtf(pt_maxf(reach * reach - offset.x * offset.x - offset.z * offset.z, 0.25F * reach * reach)) -
           offset.y;
}

pt_humanoid_pose pt_walk_pose(const pt_humanoid *humanoid, const pt_gait *gait)
{
    const float intensity = pt_smooth_step(gait->intensity);
    const float sway = intensity * (float)pt_cos(2 * PT_PI * ((double)gait->phase - 0.28));
    pt_humanoid_pose pose = pt_humanoid_tpose(humanoid);
    pose_trunk(humanoid, gait, sway, &pose);
    pt_vec3 ankles[PT_SIDES];
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        pose_arm(humanoid, gait, side, &pose);
        ankles[side] = pose_foot(humanoid, gait, side, &pose);
    }
    relax_details(humanoid, &pose);
    const pt_vec3 aside =
        pt_quat_rotate(pt_heading_rotation(gait->path.heading), (pt_vec3){SWAY * sway, 0, 0});
    const pt_vec3 hip_centre = pt_vec3_scale(pt_vec3_add(gait->path.position, aside), humanoid->leg_length);
    pose.hips = pt_vec3_add(pose.hips, pt_vec3_sub(hip_centre, pt_humanoid_pose_hip_centre(humanoid, &pose)));
    const float softness = SOFTNESS * humanoid->leg_length * (0.1F + intensity);
    pose.hips.y += soft_minimum(headroom(humanoid, &pose, PT_LEFT, ankles[PT_LEFT]),
                                headroom(humanoid, &pose, PT_RIGHT, ankles[PT_RIGHT]), softness);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        pt_humanoid_pose_reach(humanoid, &pose, pt_role_on(PT_ROLE_UPPER_LEG, side), ankles[side]);
    }
    return pose;
}
