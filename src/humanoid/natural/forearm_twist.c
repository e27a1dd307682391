#include "humanoid/natural/forearm_twist.h"

#include "base/scalar.h"

static const float MAX_ELBOW_TWIST = (float)PT_PI / 2;

typedef struct forearm {
    const pt_posture_edit *edit;
    pt_carried_axes axes;   /* the elbow's own */
    pt_carried_axes unbent; /* the elbow's axes at rest, carried by its parent */
    int hand;
    pt_affine hand_at_rest;
    bool elbow_is_free; /* twist may move between the elbow and the wrist */
} forearm;

/* A rotation's part about the forearm's line. */
static float twist_of(const forearm *arm, pt_quat rotation)
{
    const float sine = pt_vec3_dot((pt_vec3){rotation.x, rotation.y, rotation.z},
                                   pt_vec3_normalize(arm->hand_at_rest.origin));
    return (float)(2 * pt_atan2((double)(rotation.w < 0 ? -sine : sine), (double)fabsf(rotation.w)));
}

static float wrist_twist(const forearm *arm, const pt_transform *locals)
{
    const pt_affine hand = pt_posture_matrix(arm->edit, &arm->axes, locals, arm->hand);
    return twist_of(arm, pt_quat_mul(pt_affine_decompose(&hand).rotation,
                                     pt_quat_inverse(pt_affine_decompose(&arm->hand_at_rest).rotation)));
}

/* 0 if the elbow has to keep its twist. */
static float elbow_twist(const forearm *arm, const pt_transform *locals)
{
    const pt_affine elbow = pt_posture_matrix(arm->edit, &arm->unbent, locals, arm->axes.bone);
    return arm->elbow_is_free ? twist_of(arm, pt_affine_decompose(&elbow).rotation) : 0;
}

static float total_twist(const forearm *arm, const pt_transform *locals)
{
    return pt_wrap_angle(elbow_twist(arm, locals) + wrist_twist(arm, locals));
}

/* Only its name tells a twist bone beside the chain from the bone of a sleeve or a shield. */
static bool is_named_for_twist(const char *name)
{
    return pt_text_match_of("twist", name) >= PT_MATCH_SUBSTRING ||
           pt_text_match_of("roll", name) >= PT_MATCH_SUBSTRING ||
           pt_text_match_of("捩", name) >= PT_MATCH_SUBSTRING;
}

static bool takes_twist(const forearm *arm, int bone)
{
    const pt_armature *armature = arm->edit->skeleton->armature;
    const pt_bone *own = &armature->bones[bone];
    const pt_joint_settings *settings = &arm->edit->rig.joints[bone];
    if (!own->is_joint || !own->deforms || !pt_armature_is_above(armature, arm->axes.bone, bone) ||
        pt_armature_is_above(armature, arm->hand, bone) || !pt_ik_rig_can_rotate(arm->edit->rig, bone) ||
        settings->limits.limited || pt_count(settings->constraints) > 0) {
        return false;
    }
    return pt_armature_is_above(armature, bone, arm->hand) ? own->limb_part == PT_LIMB_SEGMENT
                                                           : is_named_for_twist(own->name);
}

/* 0 at the elbow and 1 at the wrist. */
static float place_along(const forearm *arm, int bone)
{
    const pt_vec3 wrist = arm->hand_at_rest.origin;
    const pt_vec3 head = pt_posture_matrix(arm->edit, &arm->axes, NULL, bone).origin;
    return pt_clampf(pt_vec3_dot(head, wrist) / pt_vec3_dot(wrist, wrist), 0, 1);
}

/* The part of the twist that a bone gets from the twist bones above it. */
static float inherited_part(const forearm *arm, int bone)
{
    const pt_bone *bones = arm->edit->skeleton->armature->bones;
    for (int above = bones[bone].parent; above != arm->axes.bone; above = bones[above].parent) {
        if (takes_twist(arm, above)) {
            return place_along(arm, above);
        }
    }
    return 0;
}

/* A bone that carries the hand twists about its line to the wrist, which therefore stays in place. */
static pt_vec3 twist_axis(const forearm *arm, int bone)
{
    const pt_skeleton *skeleton = arm->edit->skeleton;
    const pt_vec3 wrist = pt_posture_matrix(arm->edit, &arm->axes, skeleton->locals, arm->hand).origin;
    const pt_vec3 head = pt_posture_matrix(arm->edit, &arm->axes, skeleton->locals, bone).origin;
    const bool swings_hand = pt_armature_is_above(skeleton->armature, bone, arm->hand) &&
                             pt_vec3_distance(head, wrist) > 1e-4F * pt_vec3_length(wrist);
    return pt_vec3_normalize(swings_hand ? pt_vec3_sub(wrist, head) : wrist);
}

static bool is_free(pt_ik_rig rig, int joint)
{
    return pt_ik_rig_can_rotate(rig, joint) && !rig.joints[joint].limits.limited &&
           rig.joints[joint].stiffness == 0;
}

/* False if the arm has no twist to spread, or no bones to spread it over. */
static bool find_forearm(const pt_posture_edit *edit, pt_side side, forearm *arm)
{
    const pt_armature *armature = edit->skeleton->armature;
    const int elbow = edit->humanoid->bones[pt_role_on(PT_ROLE_LOWER_ARM, side)].joint;
    const int hand = edit->humanoid->bones[pt_role_on(PT_ROLE_HAND, side)].joint;
    const pt_affine rest = pt_affine_from_transform(&armature->bones[elbow].rest);
    *arm = (forearm){
        .edit = edit,
        .axes = {elbow, PT_AFFINE_IDENTITY},
        .unbent.bone = armature->bones[elbow].parent,
        .hand = hand,
        .hand_at_rest = pt_armature_between(armature, NULL, hand, elbow),
        .elbow_is_free = is_free(edit->rig, elbow) && is_free(edit->rig, hand) &&
                         !pt_ik_rig_target(edit->rig, elbow)->pin.has_rotation,
    };
    if (!pt_ik_rig_can_rotate(edit->rig, hand) || !(pt_vec3_length(arm->hand_at_rest.origin) > 0) ||
        !pt_affine_invert(&rest, &arm->unbent.from_bone)) {
        return false;
    }
    for (int bone = elbow + 1; bone < pt_count(armature->bones); bone++) {
        if (takes_twist(arm, bone)) {
            return true;
        }
    }
    return false;
}

/* About the line to the wrist, which therefore stays in place. */
static void twist_elbow(const forearm *arm, float angle)
{
    const pt_transform *locals = arm->edit->skeleton->locals;
    const pt_vec3 line =
        pt_vec3_sub(pt_posture_matrix(arm->edit, &arm->unbent, locals, arm->hand).origin,
                    pt_posture_matrix(arm->edit, &arm->unbent, locals, arm->axes.bone).origin);
    pt_posture_rotate(arm->edit, &arm->unbent, arm->axes.bone,
                      pt_quat_from_axis_angle(pt_vec3_normalize(line), (double)angle));
}

/* Updates the skeleton, and rotates the hand back to where the skeleton had it before. */
static void update_around_hand(const forearm *arm)
{
    pt_skeleton *skeleton = arm->edit->skeleton;
    const pt_quat before = pt_affine_decompose(&skeleton->world[arm->hand]).rotation;
    pt_skeleton_update(skeleton);
    const pt_quat after = pt_affine_decompose(&skeleton->world[arm->hand]).rotation;
    if (pt_quat_angle_between(before, after) > PT_POSTURE_MIN_ANGLE) {
        pt_skeleton_orient(skeleton, arm->hand, before);
        pt_skeleton_update(skeleton);
    }
}

/* A joint that is back at its start but for rounding must not count as edited. */
static void drop_rounding(const forearm *arm, int joint)
{
    pt_quat *rotation = &arm->edit->skeleton->locals[joint].rotation;
    if (pt_quat_angle_between(*rotation, arm->edit->start[joint].rotation) <= 2 * PT_POSTURE_MIN_ANGLE) {
        *rotation = arm->edit->start[joint].rotation;
    }
}

void pt_posture_spread_twist(const pt_posture_edit *edit, pt_side side)
{
    pt_skeleton *skeleton = edit->skeleton;
    forearm arm;
    if (!find_forearm(edit, side, &arm)) {
        return;
    }
    const float twist =
        pt_fold_back(total_twist(&arm, skeleton->locals)) - pt_fold_back(total_twist(&arm, edit->start));
    twist_elbow(&arm, elbow_twist(&arm, edit->start) - elbow_twist(&arm, skeleton->locals));
    for (int bone = arm.axes.bone + 1; bone < pt_count(skeleton->armature->bones); bone++) {
        if (takes_twist(&arm, bone)) {
            const float angle = twist * (place_along(&arm, bone) - inherited_part(&arm, bone));
            skeleton->locals[bone].rotation = edit->start[bone].rotation;
            pt_posture_rotate(edit, &arm.axes, bone,
                              pt_quat_from_axis_angle(twist_axis(&arm, bone), (double)angle));
        }
    }
    update_around_hand(&arm);
    drop_rounding(&arm, arm.axes.bone);
    drop_rounding(&arm, arm.hand);
    pt_skeleton_update(skeleton);
}

static void gather_in_skeleton(const forearm *arm)
{
    const pt_transform *locals = arm->edit->skeleton->locals;
    twist_elbow(arm, pt_clampf(total_twist(arm, locals), -MAX_ELBOW_TWIST, MAX_ELBOW_TWIST) -
                         elbow_twist(arm, locals));
    update_around_hand(arm);
}

const pt_transform *pt_posture_gather_twist(const pt_posture_edit *edit, pt_arena *arena)
{
    pt_skeleton *skeleton = edit->skeleton;
    const pt_transform *start = edit->start;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        forearm arm;
        if (!find_forearm(edit, side, &arm) || !arm.elbow_is_free) {
            continue;
        }
        const pt_transform *present = pt_skeleton_copy_locals(skeleton, arena);
        if (!present) {
            return NULL;
        }
        pt_skeleton_restore(skeleton, start);
        gather_in_skeleton(&arm);
        start = pt_skeleton_copy_locals(skeleton, arena);
        pt_skeleton_restore(skeleton, present);
        if (!start) {
            return NULL;
        }
        gather_in_skeleton(&arm);
    }
    return start;
}
