#include "humanoid/natural/trunk_posture.h"

#include "base/scalar.h"
#include "humanoid/natural/prior.h"

static const float MAX_LEVELLING = 0.7F; /* radians that the head approaches as the neck leans further */

static pt_quat from_rotation_vector(pt_vec3 vector)
{
    return pt_quat_from_axis_angle(pt_vec3_normalize(vector), (double)pt_vec3_length(vector));
}

/* The rotation vector from +Y to a direction. It fades out toward -Y, where its axis would flip. */
static pt_vec3 lean_toward(pt_vec3 direction)
{
    const pt_vec3 axis = pt_vec3_cross(pt_vec3_axis(1), direction);
    const float angle = (float)pt_atan2((double)pt_vec3_length(axis), (double)direction.y);
    return pt_vec3_scale(pt_vec3_normalize(axis), pt_fold_back(angle));
}

void pt_posture_lead_with_collarbone(const pt_posture_edit *edit, const pt_ik_goal *goal, pt_side side)
{
    const pt_humanoid_bone *bones = edit->humanoid->bones;
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, side);
    const int collarbone = bones[pt_role_on(PT_ROLE_SHOULDER, side)].joint;
    const float length = pt_vec3_distance(bones[top].head, bones[top + 2].head);
    if (!pt_posture_chain_has(edit, goal, collarbone) || !(length > 0)) {
        return;
    }
    const pt_role carrier = pt_limb_carrier(edit->humanoid, top);
    const pt_carried_axes axes = pt_carried_axes_of(edit->humanoid, carrier);
    const pt_affine from_world = pt_posture_from_world(edit, &axes, edit->skeleton->locals);
    const pt_vec3 shoulder = pt_vec3_sub(bones[top].head, bones[carrier].head);
    const pt_vec3 hands[2] = {edit->skeleton->world[goal->joint].origin, goal->target.position};
    pt_quat suited[2];
    for (int i = 0; i < 2; i++) {
        const pt_vec3 span = pt_vec3_sub(pt_affine_point(&from_world, hands[i]), shoulder);
        suited[i] =
            pt_prior_collarbone(side, pt_vec3_scale(span, 1 / length), pt_vec3_normalize(from_world.y));
    }
    const pt_quat change = pt_quat_mul(suited[1], pt_quat_inverse(suited[0]));
    pt_posture_rotate(edit, &axes, collarbone,
                      pt_quat_slerp(change, PT_QUAT_IDENTITY, edit->rig.joints[collarbone].stiffness));
    pt_skeleton_update(edit->skeleton);
}

/* The joint that takes a role's share of the spine's curve. */
static int vertebra_for(const pt_humanoid *humanoid, pt_role role)
{
    return humanoid->bones[pt_humanoid_has(humanoid, role) ? role : humanoid->bones[role].above].joint;
}

bool pt_posture_curve_spine(const pt_posture_edit *edit, const pt_ik_goal *goal)
{
    const pt_humanoid *humanoid = edit->humanoid;
    if (!pt_posture_chain_has(edit, goal, vertebra_for(humanoid, PT_ROLE_UPPER_CHEST))) {
        return false;
    }
    const pt_carried_axes axes = pt_carried_axes_of(humanoid, PT_ROLE_HIPS);
    const pt_affine from_world = pt_posture_from_world(edit, &axes, edit->skeleton->locals);
    const pt_vec3 base = edit->skeleton->world[humanoid->bones[PT_ROLE_SPINE].joint].origin;
    const pt_vec3 present = pt_vec3_sub(edit->skeleton->world[goal->joint].origin, base);
    const pt_vec3 wanted = pt_vec3_sub(goal->target.position, base);
    const pt_vec3 lean = pt_vec3_sub(lean_toward(pt_affine_direction(&from_world, wanted)),
                                     lean_toward(pt_affine_direction(&from_world, present)));
    for (pt_role role = PT_ROLE_SPINE; role <= PT_ROLE_NECK; role++) {
        const int joint = vertebra_for(humanoid, role);
        if (pt_posture_chain_has(edit, goal, joint)) {
            const pt_vec3 share =
                pt_vec3_scale(pt_prior_spine_share(role), 1 - edit->rig.joints[joint].stiffness);
            pt_posture_rotate(edit, &axes, joint, from_rotation_vector(pt_vec3_mul(lean, share)));
        }
    }
    pt_skeleton_update(edit->skeleton);
    return true;
}

/* In the neck's axes: the head's rotation toward the up direction of the hips. */
static pt_quat levelling(const pt_posture_edit *edit, const pt_carried_axes *neck, const pt_transform *locals)
{
    const pt_carried_axes hips = pt_carried_axes_of(edit->humanoid, PT_ROLE_HIPS);
    const pt_affine neck_in_hips = pt_posture_matrix(edit, &hips, locals, neck->bone);
    pt_affine into_neck;
    if (!pt_affine_invert(&neck_in_hips, &into_neck)) {
        return PT_QUAT_IDENTITY;
    }
    const pt_vec3 lean = lean_toward(pt_affine_direction(&neck->from_bone, into_neck.y));
    const float saturation = pt_vec3_length(lean) / MAX_LEVELLING;
    return from_rotation_vector(pt_vec3_scale(lean, 1 / sqrtf(1 + saturation * saturation)));
}

void pt_posture_level_head(const pt_posture_edit *edit, const pt_ik_goal *goal)
{
    const pt_humanoid *humanoid = edit->humanoid;
    const int head = humanoid->bones[PT_ROLE_HEAD].joint;
    const pt_role above = humanoid->bones[PT_ROLE_HEAD].above;
    const pt_carried_axes neck = pt_carried_axes_of(humanoid, above);
    if (!pt_posture_chain_has(edit, goal, vertebra_for(humanoid, PT_ROLE_UPPER_CHEST)) ||
        !pt_ik_rig_can_rotate(edit->rig, head) || pt_count(edit->rig.joints[head].constraints) > 0 ||
        pt_posture_is_held(edit, head, NULL)) {
        return;
    }
    const pt_quat change = pt_quat_mul(levelling(edit, &neck, edit->skeleton->locals),
                                       pt_quat_inverse(levelling(edit, &neck, edit->start)));
    edit->skeleton->locals[head].rotation = edit->start[head].rotation;
    pt_posture_rotate(edit, &neck, head,
                      pt_quat_slerp(change, PT_QUAT_IDENTITY, edit->rig.joints[head].stiffness));
    pt_skeleton_update(edit->skeleton);
}
