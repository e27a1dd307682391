#include "humanoid/natural/body.h"

#include "humanoid/human_limits.h"

static const float UNCHANGED = 2e-5F;      /* radians, or leg lengths */
static const float TRUNK_TO_LEG = 0.75F;   /* a person's, up to the head's joint */
static const float HAND_TO_FOREARM = 0.7F; /* their lengths, where there are no fingers to measure */

static pt_quat joint_rotation(const pt_body *body, pt_role role)
{
    return pt_affine_decompose(&body->skeleton.world[body->bones[role].joint]).rotation;
}

static bool is_same_rotation(pt_quat a, pt_quat b)
{
    const pt_quat between = pt_quat_mul(pt_quat_inverse(a), b);
    return 2 * pt_vec3_length((pt_vec3){between.x, between.y, between.z}) < UNCHANGED;
}

/* A person's leg length. It counts the trunk too, so that it suits a figure with very short legs. */
static float measure_unit(const pt_humanoid *humanoid)
{
    const pt_vec3 hip = humanoid->bones[PT_ROLE_UPPER_LEG].head;
    const float trunk = fabsf(humanoid->bones[PT_ROLE_HEAD].head.y - hip.y);
    return (humanoid->leg_length + trunk) / (1 + TRUNK_TO_LEG);
}

/* The origin is below the hips, so that a character far from the world's origin keeps its precision. */
static void choose_space(pt_body *body, const pt_body_source *source)
{
    const pt_affine *placement = &source->scene->skeleton->placement;
    const pt_affine *in_world = &body->skeleton.world[body->bones[PT_ROLE_HIPS].joint];
    const pt_vec3 origin = {in_world->origin.x,
                            source->scene->has_floor ? source->scene->floor : in_world->origin.y,
                            in_world->origin.z};
    const pt_vec3 scale = pt_affine_decompose(placement).scale;
    const float unit = measure_unit(source->humanoid) * (fabsf(scale.x) + scale.y + scale.z) / 3;
    body->is_mirrored = scale.x < 0;
    const pt_vec3 factors = {(body->is_mirrored ? -1 : 1) / unit, 1 / unit, 1 / unit};
    const pt_transform from_world = {pt_vec3_scale(pt_vec3_mul(origin, factors), -1), PT_QUAT_IDENTITY,
                                     factors};
    body->from_world = pt_affine_from_transform(&from_world);
    pt_affine_invert(&body->from_world, &body->to_world);
    body->skeleton.placement = pt_affine_mul(&body->from_world, placement);
    pt_skeleton_update(&body->skeleton);
}

static void list_bones(pt_body *body, const pt_humanoid *humanoid)
{
    for (pt_role role = PT_ROLE_NONE; role < PT_ROLE_COUNT; role++) {
        const pt_humanoid_bone *own = &humanoid->bones[role];
        const bool is_part = role >= PT_ROLE_HIPS && !pt_role_is_detail(role) && own->joint != PT_NO_BONE;
        body->bones[role] = (pt_body_bone){
            .joint = is_part ? own->joint : PT_NO_BONE,
            .above = own->above,
            .to_joint = pt_quat_mul(own->to_tpose, own->rest),
        };
        if (is_part) {
            body->roles[body->role_count++] = role;
        }
    }
}

/* Converts limits that are given for the joint's local rotation. */
static pt_body_range range_from_joint(const pt_body *body, const pt_body_bone *bone, pt_joint_limits limits)
{
    const pt_quat centre =
        pt_limits_centre(&limits, body->skeleton.armature->bones[bone->joint].rest.rotation);
    const pt_quat to_centre =
        pt_quat_mul(pt_quat_inverse(body->skeleton.locals[bone->joint].rotation), centre);
    const pt_quat in_own_axes =
        pt_quat_mul(bone->to_joint, pt_quat_mul(to_centre, pt_quat_inverse(bone->to_joint)));
    limits.axes = pt_quat_mul(bone->to_joint, limits.axes);
    limits.centre = (pt_vec3){0, 0, 0};
    return pt_body_range_create(&limits, pt_quat_mul(bone->relative, in_own_axes), bone->relative);
}

static void measure_bone(pt_body *body, const pt_body_source *source, pt_role role)
{
    pt_body_bone *bone = &body->bones[role];
    const pt_quat rest = body->skeleton.armature->bones[bone->joint].rest.rotation;
    bone->is_at_rest = is_same_rotation(rest, source->locals[bone->joint].rotation);
    bone->mobility =
        pt_ik_rig_can_rotate(source->rig, bone->joint) ? 1 - source->rig.joints[bone->joint].stiffness : 0;
    if (role == PT_ROLE_HIPS) {
        return;
    }
    const pt_body_pose *start = &body->start;
    bone->offset = pt_quat_rotate(pt_quat_inverse(start->rotations[bone->above]),
                                  pt_vec3_sub(start->heads[role], start->heads[bone->above]));
    bone->relative = pt_body_relative(body, start, role);
    const pt_joint_limits *own = &source->rig.joints[bone->joint].limits;
    const pt_joint_limits human = pt_human_limits_of_role(source->humanoid, role);
    bone->range = own->limited && !own->is_human && !pt_affine_is_mirrored(&body->skeleton.world[bone->joint])
                      ? range_from_joint(body, bone, *own)
                      : pt_body_range_create(&human, PT_QUAT_IDENTITY, bone->relative);
}

static float measure_hand(const pt_humanoid *humanoid)
{
    const pt_vec3 wrist = humanoid->bones[PT_ROLE_HAND].head;
    const pt_role fingertip = pt_finger_role(PT_LEFT, PT_MIDDLE, PT_KNUCKLES - 1);
    return pt_humanoid_has(humanoid, fingertip)
               ? 1.15F * pt_vec3_distance(wrist, humanoid->bones[fingertip].head)
               : HAND_TO_FOREARM * pt_vec3_distance(wrist, humanoid->bones[PT_ROLE_LOWER_ARM].head);
}

bool pt_body_create(pt_body *body, const pt_body_source *source, pt_arena *arena)
{
    const pt_humanoid *humanoid = source->humanoid;
    const float unit = measure_unit(humanoid);
    const pt_sole *sole = &humanoid->sole;
    *body = (pt_body){
        .has_floor = source->scene->has_floor,
        .scene = source->scene,
        .sole = {sole->depth / unit, sole->heel / unit, sole->ball / unit, sole->tip / unit},
        .hand_length = measure_hand(humanoid) / unit,
        .moving_root = humanoid->moving_root,
    };
    if (!pt_skeleton_init(&body->skeleton, source->scene->skeleton->armature, &PT_TRANSFORM_IDENTITY,
                          arena)) {
        return false;
    }
    body->skeleton.placement = source->scene->skeleton->placement;
    pt_skeleton_restore(&body->skeleton, source->locals);
    list_bones(body, humanoid);
    choose_space(body, source);
    pt_body_read_pose(body, &body->start);
    for (int i = 0; i < body->role_count; i++) {
        measure_bone(body, source, body->roles[i]);
    }
    return true;
}

bool pt_body_is_within(const pt_body *body, pt_role role, pt_role top)
{
    while (role != top && role != PT_ROLE_NONE) {
        role = body->bones[role].above;
    }
    return role == top;
}

/* pt_affine_decompose puts a mirror on X, so a reflection in X reflects the rotation that it gives. */
pt_quat pt_body_rotation_from_world(const pt_body *body, pt_role role, pt_quat rotation)
{
    const pt_quat reflected = {rotation.x, -rotation.y, -rotation.z, rotation.w};
    return pt_quat_mul(body->is_mirrored ? reflected : rotation, pt_quat_inverse(body->bones[role].to_joint));
}

void pt_body_read_pose(const pt_body *body, pt_body_pose *pose)
{
    for (int i = 0; i < body->role_count; i++) {
        const pt_role role = body->roles[i];
        pose->heads[role] = body->skeleton.world[body->bones[role].joint].origin;
        pose->rotations[role] =
            pt_quat_mul(joint_rotation(body, role), pt_quat_inverse(body->bones[role].to_joint));
    }
}

static void write_joint(pt_body *body, const pt_body_pose *pose, int joint)
{
    pt_skeleton *skeleton = &body->skeleton;
    const pt_role role = skeleton->armature->bones[joint].role;
    const pt_vec3 travel = pt_vec3_sub(pose->heads[PT_ROLE_HIPS], body->start.heads[PT_ROLE_HIPS]);
    const bool travels = pt_vec3_length(travel) > UNCHANGED;
    if (joint == body->moving_root && travels) {
        pt_skeleton_move(skeleton, joint,
                         pt_vec3_add(skeleton->world[joint].origin, (pt_vec3){travel.x, 0, travel.z}));
    }
    if (role == PT_ROLE_HIPS && travels) {
        pt_skeleton_move(skeleton, joint, pose->heads[role]);
    }
    if (!pt_body_has(body, role)) {
        return;
    }
    const pt_body_bone *bone = &body->bones[role];
    const bool is_unchanged = role == PT_ROLE_HIPS
                                  ? is_same_rotation(pose->rotations[role], body->start.rotations[role])
                                  : is_same_rotation(pt_body_relative(body, pose, role),
                                                     pt_body_relative(body, &body->start, role));
    if (!is_unchanged) {
        pt_skeleton_orient(skeleton, joint,
                           pt_quat_mul(pt_quat_normalize(pose->rotations[role]), bone->to_joint));
    }
}

void pt_body_write_pose(pt_body *body, const pt_body_pose *pose)
{
    for (int joint = 0; joint < pt_count(body->skeleton.armature->bones); joint++) {
        write_joint(body, pose, joint);
        pt_skeleton_update_bone(&body->skeleton, joint);
    }
}
