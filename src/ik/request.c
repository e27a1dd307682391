#include "ik/request.h"

/* A goal counts as reached within this fraction of its chain's length, and within this many radians. */
static const float REACHED_DISTANCE = 1e-4F;
static const float REACHED_ANGLE = 1e-3F;

const char *pt_solver_name(pt_solver solver)
{
    static const char *const NAMES[PT_SOLVER_COUNT] = {"auto", "ccd", "transpose", "pinv", "dls", "newton"};
    return NAMES[solver];
}

float pt_chain_length(const pt_skeleton *skeleton, int joint, int chain)
{
    const pt_bone *bones = skeleton->armature->bones;
    float length = 0;
    for (int step = 0; step < chain && bones[joint].parent_joint != PT_NO_BONE; step++) {
        const int parent = bones[joint].parent_joint;
        length += pt_vec3_distance(skeleton->world[joint].origin, skeleton->world[parent].origin);
        joint = parent;
    }
    return length;
}

pt_ik_result pt_ik_measure(const pt_skeleton *skeleton, const pt_ik_goal *goal)
{
    const pt_affine *world = &skeleton->world[goal->joint];
    const pt_ik_target *target = &goal->target;
    pt_ik_result result = {
        .distance = target->has_position ? pt_vec3_distance(world->origin, target->position) : 0,
        .angle = target->has_rotation
                     ? pt_quat_angle_between(pt_affine_decompose(world).rotation, target->rotation)
                     : 0,
    };
    const float rounding = 1e-6F * pt_vec3_length(world->origin);
    const float length =
        goal->chain > 0 ? pt_chain_length(skeleton, goal->joint, goal->chain) : pt_skeleton_size(skeleton);
    result.reached = result.distance <= REACHED_DISTANCE * length + rounding && result.angle <= REACHED_ANGLE;
    return result;
}
