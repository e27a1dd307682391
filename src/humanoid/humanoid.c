#include "humanoid/humanoid.h"

#include <string.h>

/* Fractions of the leg's length. */
static const float ANKLE_HEIGHT = 0.09F;
static const float TOE_HEIGHT = 0.02F;
static const float FOOT_LENGTH = 0.16F; /* from the ankle to the ball */

static pt_quat rotation_of(const pt_humanoid *humanoid, int joint)
{
    return pt_affine_decompose(&humanoid->skeleton.world[joint]).rotation;
}

static pt_role find_above(const pt_humanoid *humanoid, pt_role role)
{
    const pt_bone *bones = humanoid->skeleton.armature->bones;
    if (role <= PT_ROLE_HIPS) {
        return PT_ROLE_NONE;
    }
    if (!pt_humanoid_has(humanoid, role)) {
        const pt_role parent = pt_role_parent(role);
        return pt_humanoid_has(humanoid, parent) ? parent : humanoid->bones[parent].above;
    }
    int joint = bones[humanoid->bones[role].joint].parent;
    while (bones[joint].role == PT_ROLE_NONE) {
        joint = bones[joint].parent;
    }
    return bones[joint].role;
}

static float measure_leg(const pt_humanoid *humanoid, pt_side side)
{
    const pt_vec3 knee = pt_humanoid_rest_head(humanoid, pt_role_on(PT_ROLE_LOWER_LEG, side));
    return pt_vec3_distance(pt_humanoid_rest_head(humanoid, pt_role_on(PT_ROLE_UPPER_LEG, side)), knee) +
           pt_vec3_distance(knee, pt_humanoid_rest_head(humanoid, pt_role_on(PT_ROLE_FOOT, side)));
}

static bool stands_at_rest(const pt_humanoid *humanoid)
{
    return humanoid->stands;
}

static float lower_ankle(const pt_humanoid *humanoid)
{
    return pt_minf(pt_humanoid_rest_head(humanoid, PT_ROLE_FOOT).y,
                   pt_humanoid_rest_head(humanoid, pt_role_mirrored(PT_ROLE_FOOT)).y);
}

/* A rig whose feet are a little above the origin is taken to stand on the plane through the origin. */
static void guess_sole(pt_humanoid *humanoid)
{
    pt_vec3 ball = {0, (TOE_HEIGHT - ANKLE_HEIGHT) * humanoid->leg_length,
                    FOOT_LENGTH * humanoid->leg_length};
    if (pt_humanoid_has(humanoid, PT_ROLE_TOES)) {
        ball = pt_quat_rotate(humanoid->bones[PT_ROLE_FOOT].to_tpose,
                              pt_vec3_sub(pt_humanoid_rest_head(humanoid, PT_ROLE_TOES),
                                          pt_humanoid_rest_head(humanoid, PT_ROLE_FOOT)));
    }
    const float drop = pt_maxf(-ball.y, 0);
    const float ankle = lower_ankle(humanoid);
    const bool on_origin =
        stands_at_rest(humanoid) && ankle >= drop && ankle <= drop + 0.1F * humanoid->leg_length;
    const float ahead = pt_maxf(ball.z, FOOT_LENGTH / 2 * humanoid->leg_length);
    humanoid->sole = (pt_sole){on_origin ? ankle : drop + TOE_HEIGHT * humanoid->leg_length, -0.35F * ahead,
                               ahead, 1.4F * ahead};
    humanoid->floor = stands_at_rest(humanoid) ? ankle - humanoid->sole.depth : 0;
}

/* The hips rise or sink, so that the straightened legs stand on the floor. */
static void compute_tpose_heads(pt_humanoid *humanoid)
{
    const pt_bone *bones = humanoid->skeleton.armature->bones;
    const pt_vec3 hips = pt_humanoid_rest_head(humanoid, PT_ROLE_HIPS);
    humanoid->bones[PT_ROLE_HIPS].head = stands_at_rest(humanoid) ? hips : (pt_vec3){0, 0, 0};
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const pt_role role = bones[joint].role;
        if (role > PT_ROLE_HIPS) {
            const pt_role above = humanoid->bones[role].above;
            const pt_vec3 offset =
                pt_vec3_sub(pt_humanoid_rest_head(humanoid, role), pt_humanoid_rest_head(humanoid, above));
            humanoid->bones[role].head = pt_vec3_add(humanoid->bones[above].head,
                                                     pt_quat_rotate(humanoid->bones[above].to_tpose, offset));
        }
    }
    const float ankle =
        pt_minf(humanoid->bones[PT_ROLE_FOOT].head.y, humanoid->bones[pt_role_mirrored(PT_ROLE_FOOT)].head.y);
    const float rise = humanoid->floor + humanoid->sole.depth - ankle;
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        humanoid->bones[role].head.y += rise;
    }
}

pt_status pt_humanoid_create(pt_humanoid *humanoid, const pt_armature *armature, bool has_mesh,
                             pt_arena *arena, pt_error *error)
{
    const pt_bone_map map = pt_bone_map_of(armature);
    const pt_transform into_body = pt_armature_into_body(armature);
    *humanoid = (pt_humanoid){.leg_length = 0};
    if (pt_bone_map_check(&map, armature, error) != PT_OK) {
        return error->status;
    }
    if (!pt_skeleton_init(&humanoid->skeleton, armature, &into_body, arena)) {
        return pt_fail_memory(error);
    }
    pt_skeleton_update(&humanoid->skeleton);
    for (pt_role role = PT_ROLE_NONE; role < PT_ROLE_COUNT; role++) {
        pt_humanoid_bone *bone = &humanoid->bones[role];
        bone->joint = map.joints[role];
        bone->above = find_above(humanoid, role);
        bone->rest = bone->joint == PT_NO_BONE ? PT_QUAT_IDENTITY : rotation_of(humanoid, bone->joint);
    }
    humanoid->leg_length = (measure_leg(humanoid, PT_LEFT) + measure_leg(humanoid, PT_RIGHT)) / 2;
    if (!(humanoid->leg_length > 0 && humanoid->leg_length < 1e18F)) {
        return pt_fail(error, PT_BAD_INPUT, "not a humanoid: its legs have no usable length");
    }
    pt_humanoid_find_tpose(humanoid, has_mesh);
    guess_sole(humanoid);
    compute_tpose_heads(humanoid);
    humanoid->half_width =
        pt_vec3_distance(pt_humanoid_rest_head(humanoid, PT_ROLE_UPPER_LEG),
                         pt_humanoid_rest_head(humanoid, pt_role_mirrored(PT_ROLE_UPPER_LEG)));
    const int hips = map.joints[PT_ROLE_HIPS];
    const bool has_moving_root = has_mesh && armature->root != PT_NO_BONE && armature->root != hips &&
                                 pt_armature_is_above(armature, armature->root, hips);
    humanoid->moving_root = has_moving_root ? armature->root : PT_NO_BONE;
    return PT_OK;
}

/* Only vertices near a foot count, so that a sword or the train of a robe does not. */
static void measure_sole(pt_humanoid *humanoid, const pt_vec3 *vertices, int count)
{
    const pt_role foot = pt_humanoid_rest_head(humanoid, PT_ROLE_FOOT).y == lower_ankle(humanoid)
                             ? PT_ROLE_FOOT
                             : pt_role_mirrored(PT_ROLE_FOOT);
    const pt_vec3 ankle = pt_humanoid_rest_head(humanoid, foot);
    const float reach = 2.5F * pt_maxf(humanoid->sole.ball, FOOT_LENGTH * humanoid->leg_length);
    pt_sole found = {0, 0, humanoid->sole.ball, 0};
    for (int i = 0; i < count; i++) {
        const pt_vec3 offset =
            pt_vec3_sub(pt_affine_point(&humanoid->skeleton.placement, vertices[i]), ankle);
        const pt_vec3 at = pt_quat_rotate(humanoid->bones[foot].to_tpose, offset);
        if (at.y < -0.3F * humanoid->sole.depth && at.y > -reach && fabsf(at.x) < reach / 4 &&
            at.z > -reach / 2 && at.z < reach) {
            found = (pt_sole){pt_maxf(found.depth, -at.y), pt_minf(found.heel, at.z), found.ball,
                              pt_maxf(found.tip, at.z)};
        }
    }
    if (found.depth > 0 && found.tip > 0) {
        found.ball = pt_humanoid_has(humanoid, PT_ROLE_TOES) ? pt_minf(found.ball, found.tip) : found.tip;
        humanoid->sole = found;
        humanoid->floor = stands_at_rest(humanoid) ? ankle.y - found.depth : 0;
        compute_tpose_heads(humanoid);
    }
}

/* Measures around the hips, stopping short of any hands that hang there at rest. */
static void measure_half_width(pt_humanoid *humanoid, const pt_vec3 *vertices, int count)
{
    const pt_vec3 hip_centre =
        pt_vec3_lerp(pt_humanoid_rest_head(humanoid, PT_ROLE_UPPER_LEG),
                     pt_humanoid_rest_head(humanoid, pt_role_mirrored(PT_ROLE_UPPER_LEG)), 0.5F);
    const float widest = pt_minf(1.4F * humanoid->half_width,
                                 0.8F * (pt_humanoid_rest_head(humanoid, PT_ROLE_HAND).x - hip_centre.x));
    for (int i = 0; i < count; i++) {
        const pt_vec3 at =
            pt_vec3_sub(pt_affine_point(&humanoid->skeleton.placement, vertices[i]), hip_centre);
        if (at.y > -0.1F * humanoid->leg_length && at.y < 0.3F * humanoid->leg_length &&
            fabsf(at.x) < widest) {
            humanoid->half_width = pt_maxf(humanoid->half_width, fabsf(at.x));
        }
    }
}

void pt_humanoid_measure_mesh(pt_humanoid *humanoid, const pt_vec3 *vertices, int count)
{
    pt_skeleton_reset_locals(&humanoid->skeleton);
    pt_skeleton_update(&humanoid->skeleton);
    measure_sole(humanoid, vertices, count);
    measure_half_width(humanoid, vertices, count);
}

pt_humanoid_pose pt_humanoid_tpose(const pt_humanoid *humanoid)
{
    pt_humanoid_pose pose = {.hips = humanoid->bones[PT_ROLE_HIPS].head};
    for (pt_role role = PT_ROLE_NONE; role < PT_ROLE_COUNT; role++) {
        pose.rotations[role] = PT_QUAT_IDENTITY;
    }
    return pose;
}

static pt_quat tpose_rotation(const pt_humanoid_bone *bone)
{
    return pt_quat_mul(bone->to_tpose, bone->rest);
}

pt_humanoid_pose pt_humanoid_read_pose(pt_humanoid *humanoid, const pt_transform *locals)
{
    pt_skeleton_restore(&humanoid->skeleton, locals);
    pt_humanoid_pose pose = pt_humanoid_tpose(humanoid);
    pose.hips = humanoid->skeleton.world[humanoid->bones[PT_ROLE_HIPS].joint].origin;
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        const pt_humanoid_bone *bone = &humanoid->bones[role];
        pose.rotations[role] = bone->joint == PT_NO_BONE
                                   ? pose.rotations[bone->above]
                                   : pt_quat_normalize(pt_quat_mul(rotation_of(humanoid, bone->joint),
                                                                   pt_quat_inverse(tpose_rotation(bone))));
    }
    return pose;
}

void pt_humanoid_write_pose(pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_transform *locals)
{
    pt_skeleton *skeleton = &humanoid->skeleton;
    const pt_bone *bones = skeleton->armature->bones;
    pt_skeleton_restore(&humanoid->skeleton, locals);
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const pt_role role = bones[joint].role;
        if (joint == humanoid->moving_root) {
            const pt_vec3 travel = pt_vec3_sub(pose->hips, humanoid->bones[PT_ROLE_HIPS].head);
            skeleton->locals[joint].translation = bones[joint].rest.translation;
            pt_skeleton_update_bone(skeleton, joint);
            pt_skeleton_move(skeleton, joint,
                             pt_vec3_add(skeleton->world[joint].origin, (pt_vec3){travel.x, 0, travel.z}));
        }
        if (role == PT_ROLE_HIPS) {
            pt_skeleton_move(skeleton, joint, pose->hips);
        }
        if (role >= PT_ROLE_HIPS) {
            pt_skeleton_orient(skeleton, joint,
                               pt_quat_mul(pose->rotations[role], tpose_rotation(&humanoid->bones[role])));
        }
        pt_skeleton_update_bone(skeleton, joint);
    }
    memcpy(locals, skeleton->locals, (size_t)pt_count(bones) * sizeof *locals);
}
