#include "humanoid/humanoid.h"

#include <string.h>

/* Shares of the leg's length. */
static const float ANKLE_HEIGHT = 0.09F;
static const float TOE_HEIGHT = 0.02F;
static const float FOOT_LENGTH = 0.16F; /* from the ankle to the ball */

static pt_quat rotation_of(const pt_humanoid *figure, int joint)
{
    return pt_affine_decompose(&figure->scratch.world[joint]).rotation;
}

static pt_role find_above(const pt_humanoid *figure, pt_role role)
{
    const pt_bone *bones = figure->scratch.armature->bones;
    if (role <= PT_ROLE_HIPS) {
        return PT_ROLE_NONE;
    }
    if (!pt_humanoid_has(figure, role)) {
        const pt_role parent = pt_role_parent(role);
        return pt_humanoid_has(figure, parent) ? parent : figure->bones[parent].above;
    }
    int joint = bones[figure->bones[role].joint].parent;
    while (bones[joint].role == PT_ROLE_NONE) {
        joint = bones[joint].parent;
    }
    return bones[joint].role;
}

static float leg_length(const pt_humanoid *figure, pt_side side)
{
    const pt_vec3 knee = pt_humanoid_rest_head(figure, pt_role_on(PT_ROLE_LOWER_LEG, side));
    return pt_vec3_distance(pt_humanoid_rest_head(figure, pt_role_on(PT_ROLE_UPPER_LEG, side)), knee) +
           pt_vec3_distance(knee, pt_humanoid_rest_head(figure, pt_role_on(PT_ROLE_FOOT, side)));
}

static bool stands_at_rest(const pt_humanoid *figure)
{
    return figure->stands;
}

static float lower_ankle(const pt_humanoid *figure)
{
    return pt_minf(pt_humanoid_rest_head(figure, PT_ROLE_FOOT).y,
                   pt_humanoid_rest_head(figure, pt_role_mirrored(PT_ROLE_FOOT)).y);
}

/* A rig that stands a little above the origin is taken to stand on the plane through it. */
static void guess_sole(pt_humanoid *figure)
{
    pt_vec3 ball = {0, (TOE_HEIGHT - ANKLE_HEIGHT) * figure->leg, FOOT_LENGTH * figure->leg};
    if (pt_humanoid_has(figure, PT_ROLE_TOES)) {
        ball = pt_quat_rotate(figure->bones[PT_ROLE_FOOT].to_tpose,
                              pt_vec3_sub(pt_humanoid_rest_head(figure, PT_ROLE_TOES),
                                          pt_humanoid_rest_head(figure, PT_ROLE_FOOT)));
    }
    const float drop = pt_maxf(-ball.y, 0);
    const float ankle = lower_ankle(figure);
    const bool on_origin = stands_at_rest(figure) && ankle >= drop && ankle <= drop + 0.1F * figure->leg;
    const float ahead = pt_maxf(ball.z, FOOT_LENGTH / 2 * figure->leg);
    figure->sole =
        (pt_sole){on_origin ? ankle : drop + TOE_HEIGHT * figure->leg, -0.35F * ahead, ahead, 1.4F * ahead};
    figure->floor = stands_at_rest(figure) ? ankle - figure->sole.depth : 0;
}

/* The hips rise or sink, so that the straightened legs stand on the floor. */
static void place_heads(pt_humanoid *figure)
{
    const pt_bone *bones = figure->scratch.armature->bones;
    const pt_vec3 hips = pt_humanoid_rest_head(figure, PT_ROLE_HIPS);
    figure->bones[PT_ROLE_HIPS].head = stands_at_rest(figure) ? hips : (pt_vec3){0, 0, 0};
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const pt_role role = bones[joint].role;
        if (role > PT_ROLE_HIPS) {
            const pt_role above = figure->bones[role].above;
            const pt_vec3 offset =
                pt_vec3_sub(pt_humanoid_rest_head(figure, role), pt_humanoid_rest_head(figure, above));
            figure->bones[role].head =
                pt_vec3_add(figure->bones[above].head, pt_quat_rotate(figure->bones[above].to_tpose, offset));
        }
    }
    const float ankle =
        pt_minf(figure->bones[PT_ROLE_FOOT].head.y, figure->bones[pt_role_mirrored(PT_ROLE_FOOT)].head.y);
    const float rise = figure->floor + figure->sole.depth - ankle;
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        figure->bones[role].head.y += rise;
    }
}

pt_status pt_humanoid_create(pt_humanoid *figure, const pt_armature *armature, bool has_mesh, pt_arena *arena,
                             pt_error *error)
{
    const pt_bone_map map = pt_bone_map_of(armature);
    const pt_transform into_body = pt_armature_into_body(armature);
    *figure = (pt_humanoid){.leg = 0};
    if (pt_bone_map_check(&map, armature, error) != PT_OK) {
        return error->status;
    }
    if (!pt_skeleton_init(&figure->scratch, armature, &into_body, arena)) {
        return pt_fail_memory(error);
    }
    pt_skeleton_update(&figure->scratch);
    for (pt_role role = PT_ROLE_NONE; role < PT_ROLE_COUNT; role++) {
        pt_humanoid_bone *bone = &figure->bones[role];
        bone->joint = map.joints[role];
        bone->above = find_above(figure, role);
        bone->rest = bone->joint == PT_NO_BONE ? PT_QUAT_IDENTITY : rotation_of(figure, bone->joint);
    }
    figure->leg = (leg_length(figure, PT_LEFT) + leg_length(figure, PT_RIGHT)) / 2;
    if (!(figure->leg > 0 && figure->leg < 1e18F)) {
        return pt_fail(error, PT_BAD_INPUT, "not a humanoid: its legs have no usable length");
    }
    pt_humanoid_find_tpose(figure, has_mesh);
    guess_sole(figure);
    place_heads(figure);
    figure->girth = pt_vec3_distance(pt_humanoid_rest_head(figure, PT_ROLE_UPPER_LEG),
                                     pt_humanoid_rest_head(figure, pt_role_mirrored(PT_ROLE_UPPER_LEG)));
    const int hips = map.joints[PT_ROLE_HIPS];
    const bool is_carried = has_mesh && armature->root != PT_NO_BONE && armature->root != hips &&
                            pt_armature_is_above(armature, armature->root, hips);
    figure->carrier = is_carried ? armature->root : PT_NO_BONE;
    return PT_OK;
}

/* Only what is near a foot counts, so that a sword or a long robe's train does not. */
static void measure_sole(pt_humanoid *figure, const pt_vec3 *vertices, int count)
{
    const pt_role foot = pt_humanoid_rest_head(figure, PT_ROLE_FOOT).y == lower_ankle(figure)
                             ? PT_ROLE_FOOT
                             : pt_role_mirrored(PT_ROLE_FOOT);
    const pt_vec3 ankle = pt_humanoid_rest_head(figure, foot);
    const float reach = 2.5F * pt_maxf(figure->sole.ball, FOOT_LENGTH * figure->leg);
    pt_sole found = {0, 0, figure->sole.ball, 0};
    for (int i = 0; i < count; i++) {
        const pt_vec3 offset = pt_vec3_sub(pt_affine_point(&figure->scratch.placement, vertices[i]), ankle);
        const pt_vec3 at = pt_quat_rotate(figure->bones[foot].to_tpose, offset);
        if (at.y < -0.3F * figure->sole.depth && at.y > -reach && fabsf(at.x) < reach / 4 &&
            at.z > -reach / 2 && at.z < reach) {
            found = (pt_sole){pt_maxf(found.depth, -at.y), pt_minf(found.heel, at.z), found.ball,
                              pt_maxf(found.tip, at.z)};
        }
    }
    if (found.depth > 0 && found.tip > 0) {
        found.ball = pt_humanoid_has(figure, PT_ROLE_TOES) ? pt_minf(found.ball, found.tip) : found.tip;
        figure->sole = found;
        figure->floor = stands_at_rest(figure) ? ankle.y - found.depth : 0;
        place_heads(figure);
    }
}

/* Around the hips, and short of any hands that hang there at rest. */
static void measure_girth(pt_humanoid *figure, const pt_vec3 *vertices, int count)
{
    const pt_vec3 seat =
        pt_vec3_lerp(pt_humanoid_rest_head(figure, PT_ROLE_UPPER_LEG),
                     pt_humanoid_rest_head(figure, pt_role_mirrored(PT_ROLE_UPPER_LEG)), 0.5F);
    const float widest =
        pt_minf(1.4F * figure->girth, 0.8F * (pt_humanoid_rest_head(figure, PT_ROLE_HAND).x - seat.x));
    for (int i = 0; i < count; i++) {
        const pt_vec3 at = pt_vec3_sub(pt_affine_point(&figure->scratch.placement, vertices[i]), seat);
        if (at.y > -0.1F * figure->leg && at.y < 0.3F * figure->leg && fabsf(at.x) < widest) {
            figure->girth = pt_maxf(figure->girth, fabsf(at.x));
        }
    }
}

void pt_humanoid_measure_mesh(pt_humanoid *figure, const pt_vec3 *vertices, int count)
{
    pt_skeleton_reset_locals(&figure->scratch);
    pt_skeleton_update(&figure->scratch);
    measure_sole(figure, vertices, count);
    measure_girth(figure, vertices, count);
}

pt_humanoid_pose pt_humanoid_tpose(const pt_humanoid *figure)
{
    pt_humanoid_pose posture = {.hips = figure->bones[PT_ROLE_HIPS].head};
    for (pt_role role = PT_ROLE_NONE; role < PT_ROLE_COUNT; role++) {
        posture.turns[role] = PT_QUAT_IDENTITY;
    }
    return posture;
}

static pt_quat tpose_rotation(const pt_humanoid_bone *bone)
{
    return pt_quat_mul(bone->to_tpose, bone->rest);
}

pt_humanoid_pose pt_humanoid_read_pose(pt_humanoid *figure, const pt_transform *locals)
{
    pt_skeleton_restore(&figure->scratch, locals);
    pt_humanoid_pose posture = pt_humanoid_tpose(figure);
    posture.hips = figure->scratch.world[figure->bones[PT_ROLE_HIPS].joint].origin;
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        const pt_humanoid_bone *bone = &figure->bones[role];
        posture.turns[role] = bone->joint == PT_NO_BONE
                                  ? posture.turns[bone->above]
                                  : pt_quat_normalize(pt_quat_mul(rotation_of(figure, bone->joint),
                                                                  pt_quat_inverse(tpose_rotation(bone))));
    }
    return posture;
}

void pt_humanoid_write_pose(pt_humanoid *figure, const pt_humanoid_pose *posture, pt_transform *locals)
{
    pt_skeleton *skeleton = &figure->scratch;
    const pt_bone *bones = skeleton->armature->bones;
    pt_skeleton_restore(&figure->scratch, locals);
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const pt_role role = bones[joint].role;
        if (joint == figure->carrier) {
            const pt_vec3 travel = pt_vec3_sub(posture->hips, figure->bones[PT_ROLE_HIPS].head);
            skeleton->locals[joint].translation = bones[joint].rest.translation;
            pt_skeleton_update_bone(skeleton, joint);
            pt_skeleton_move(skeleton, joint,
                             pt_vec3_add(skeleton->world[joint].origin, (pt_vec3){travel.x, 0, travel.z}));
        }
        if (role == PT_ROLE_HIPS) {
            pt_skeleton_move(skeleton, joint, posture->hips);
        }
        if (role >= PT_ROLE_HIPS) {
            pt_skeleton_orient(skeleton, joint,
                               pt_quat_mul(posture->turns[role], tpose_rotation(&figure->bones[role])));
        }
        pt_skeleton_update_bone(skeleton, joint);
    }
    memcpy(locals, skeleton->locals, (size_t)pt_count(bones) * sizeof *locals);
}
