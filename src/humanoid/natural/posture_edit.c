#include "humanoid/natural/posture_edit.h"

pt_carried_axes pt_carried_axes_of(const pt_humanoid *humanoid, pt_role role)
{
    const pt_humanoid_bone *bone = &humanoid->bones[role];
    const pt_affine *rest = &humanoid->skeleton.world[bone->joint];
    const pt_affine from_bone = {
        .x = pt_quat_rotate(bone->to_tpose, rest->x),
        .y = pt_quat_rotate(bone->to_tpose, rest->y),
        .z = pt_quat_rotate(bone->to_tpose, rest->z),
    };
    return (pt_carried_axes){bone->joint, from_bone};
}

pt_role pt_limb_carrier(const pt_humanoid *humanoid, pt_role top)
{
    const pt_role above = humanoid->bones[top].above;
    return pt_role_has_side(above) ? humanoid->bones[above].above : above;
}

pt_affine pt_posture_matrix(const pt_posture_edit *edit, const pt_carried_axes *axes,
                            const pt_transform *locals, int bone)
{
    const pt_affine below = pt_armature_between(edit->skeleton->armature, locals, bone, axes->bone);
    return pt_affine_mul(&axes->from_bone, &below);
}

pt_affine pt_posture_from_world(const pt_posture_edit *edit, const pt_carried_axes *axes,
                                const pt_transform *locals)
{
    const pt_affine in_armature =
        pt_armature_between(edit->skeleton->armature, locals, axes->bone, PT_NO_BONE);
    const pt_affine world = pt_affine_mul(&edit->skeleton->placement, &in_armature);
    pt_affine inverse;
    return pt_affine_invert(&world, &inverse) ? pt_affine_mul(&axes->from_bone, &inverse)
                                              : PT_AFFINE_IDENTITY;
}

void pt_posture_rotate(const pt_posture_edit *edit, const pt_carried_axes *axes, int bone, pt_quat rotation)
{
    const pt_bone *own = &edit->skeleton->armature->bones[bone];
    const pt_affine parent = pt_posture_matrix(edit, axes, edit->skeleton->locals, own->parent);
    const pt_vec3 vector = {rotation.x, rotation.y, rotation.z};
    const float sine = pt_vec3_length(vector);
    pt_affine into_parent;
    if (!(2 * sine > PT_POSTURE_MIN_ANGLE) || !pt_affine_invert(&parent, &into_parent)) {
        return;
    }
    const pt_vec3 axis = pt_vec3_scale(pt_vec3_normalize(pt_affine_direction(&into_parent, vector)),
                                       pt_affine_is_mirrored(&parent) ? -sine : sine);
    pt_quat *local = &edit->skeleton->locals[bone].rotation;
    const pt_quat rotated = pt_quat_mul((pt_quat){axis.x, axis.y, axis.z, rotation.w}, *local);
    *local = pt_limits_clamp_rotation(&edit->rig.joints[bone].limits, own->rest.rotation,
                                      pt_quat_normalize(rotated));
}

bool pt_posture_chain_has(const pt_posture_edit *edit, const pt_ik_goal *goal, int bone)
{
    int joint = goal->joint;
    for (int step = 0; step < goal->chain && joint != PT_NO_BONE; step++) {
        joint = edit->skeleton->armature->bones[joint].parent_joint;
        if (joint == bone) {
            return bone != PT_NO_BONE && pt_ik_rig_can_rotate(edit->rig, bone);
        }
    }
    return false;
}

bool pt_posture_is_held(const pt_posture_edit *edit, int bone, const pt_ik_goal *except)
{
    for (int i = 0; i < edit->goal_count; i++) {
        const pt_ik_goal *goal = &edit->goals[i];
        if (goal != except && (goal->joint != bone || goal->target.has_rotation) &&
            pt_armature_is_above(edit->skeleton->armature, bone, goal->joint)) {
            return true;
        }
    }
    return false;
}

float pt_wrap_angle(float angle)
{
    const float turn = 2 * (float)PT_PI;
    return angle - turn * floorf(angle / turn + 0.5F);
}

float pt_fold_back(float angle)
{
    const float size = fabsf(angle);
    return copysignf(pt_minf(size, 2 * ((float)PT_PI - size)), angle);
}
