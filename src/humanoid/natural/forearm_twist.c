#include "humanoid/natural/forearm_twist.h"

#include "base/scalar.h"

typedef struct forearm {
    const pt_posture_edit *edit;
    pt_carried_axes axes; /* the elbow's own */
    int hand;
    pt_affine hand_at_rest;
} forearm;

/* The hand's rotation from rest about the forearm's line. */
static float wrist_twist(const forearm *arm, const pt_transform *locals)
{
    const pt_affine hand = pt_posture_matrix(arm->edit, &arm->axes, locals, arm->hand);
    const pt_quat change = pt_quat_mul(pt_affine_decompose(&hand).rotation,
                                       pt_quat_inverse(pt_affine_decompose(&arm->hand_at_rest).rotation));
    const float sine =
        pt_vec3_dot((pt_vec3){change.x, change.y, change.z}, pt_vec3_normalize(arm->hand_at_rest.origin));
    return (float)(2 * pt_atan2((double)(change.w < 0 ? -sine : sine), (double)fabsf(change.w)));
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

void pt_posture_spread_twist(const pt_posture_edit *edit, pt_side side)
{
    pt_skeleton *skeleton = edit->skeleton;
    const int elbow = edit->humanoid->bones[pt_role_on(PT_ROLE_LOWER_ARM, side)].joint;
    const int hand = edit->humanoid->bones[pt_role_on(PT_ROLE_HAND, side)].joint;
    const forearm arm = {
        edit, {elbow, PT_AFFINE_IDENTITY}, hand, pt_armature_between(skeleton->armature, NULL, hand, elbow)};
    if (!pt_ik_rig_can_rotate(edit->rig, hand) || !(pt_vec3_length(arm.hand_at_rest.origin) > 0)) {
        return;
    }
    const float twist =
        pt_fold_back(wrist_twist(&arm, skeleton->locals)) - pt_fold_back(wrist_twist(&arm, edit->start));
    const pt_quat hand_rotation = pt_affine_decompose(&skeleton->world[hand]).rotation;
    bool has_twisted_hand = false;
    for (int bone = elbow + 1; bone < pt_count(skeleton->armature->bones); bone++) {
        if (takes_twist(&arm, bone)) {
            const float angle = twist * (place_along(&arm, bone) - inherited_part(&arm, bone));
            const pt_transform before = skeleton->locals[bone];
            skeleton->locals[bone].rotation = edit->start[bone].rotation;
            pt_posture_rotate(edit, &arm.axes, bone,
                              pt_quat_from_axis_angle(twist_axis(&arm, bone), (double)angle));
            has_twisted_hand |= pt_armature_is_above(skeleton->armature, bone, hand) &&
                                !pt_transform_equal(&before, &skeleton->locals[bone]);
        }
    }
    pt_skeleton_update(skeleton);
    if (has_twisted_hand) {
        pt_skeleton_orient(skeleton, hand, hand_rotation);
        pt_skeleton_update(skeleton);
    }
}
