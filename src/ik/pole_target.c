#include "ik/pole_target.h"

#include "rig/limb.h"

bool pt_swivel_find(const pt_skeleton *skeleton, int joint, int chain, pt_swivel *swivel)
{
    const pt_armature *armature = skeleton->armature;
    const int bones = pt_min(chain, pt_max(pt_chain_limb(armature, joint), 2));
    const int top = bones >= 2 ? pt_joint_ancestor(armature, joint, bones) : PT_NO_BONE;
    if (top == PT_NO_BONE) {
        return false;
    }
    int below_top = bones - 1;
    while (below_top > 1 &&
           armature->bones[pt_joint_ancestor(armature, joint, below_top)].limb_part == PT_LIMB_SEGMENT) {
        below_top--;
    }
    const int elbow = pt_joint_ancestor(armature, joint, below_top);
    const pt_vec3 base = skeleton->world[top].origin;
    const pt_vec3 upper = pt_vec3_sub(skeleton->world[elbow].origin, base);
    const pt_vec3 axis = pt_vec3_normalize(pt_vec3_sub(skeleton->world[joint].origin, base));

    /* An elbow points away from the side that the forearm bends to. That side counts only as the limb becomes
     * straight. */
    const pt_vec3 swing = pt_quat_rotate(armature->bones[elbow].axes, pt_vec3_axis(2));
    const pt_vec3 inward = pt_vec3_normalize(pt_affine_direction(&skeleton->world[elbow], swing));
    const pt_vec3 outward = pt_vec3_reject(upper, axis);
    const float straightness = pt_maxf(0.02F * pt_vec3_length(upper) - pt_vec3_length(outward), 0);
    *swivel = (pt_swivel){
        .top = top,
        .axis = axis,
        .middle = pt_vec3_mul_add(base, axis, pt_vec3_dot(upper, axis)),
        .facing = pt_vec3_normalize(pt_vec3_reject(pt_vec3_mul_add(outward, inward, -straightness), axis)),
    };
    return true;
}

double pt_swivel_angle_to(const pt_swivel *swivel, pt_vec3 point)
{
    const pt_vec3 wanted =
        pt_vec3_reject(pt_vec3_normalize(pt_vec3_sub(point, swivel->middle)), swivel->axis);
    if (!(pt_vec3_length(wanted) > 1e-4F) || pt_vec3_length(swivel->axis) == 0) {
        return 0;
    }
    return pt_atan2((double)pt_vec3_dot(swivel->axis, pt_vec3_cross(swivel->facing, wanted)),
                    (double)pt_vec3_dot(swivel->facing, wanted));
}
