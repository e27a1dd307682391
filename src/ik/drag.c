/* Following a target that moves. Solving from the last pose alone is smooth, but drifts: a limb that goes out
 * and back returns twisted. Solving from the first pose alone never drifts, but jumps. So each step solves
 * from the last pose, gives way toward the first by a bounded angle, and solves again. */
#include <stdlib.h>
#include <string.h>

#include "ik/ik.h"

static const float LONGEST_MOVE = 0.05F; /* of one step, in chain lengths */
static const float LONGEST_TURN = 0.2F;  /* of one step, in radians */
static const float GIVE = 0.12F;         /* radians toward home in a step far from it */
static const float AT_HOME = 1e-3F;      /* steps from the start that count as none */
enum { MOST_STEPS = 64 };

/* From a target to the goal's, in the longest steps that are allowed. */
static float steps_between(const pt_skeleton *skeleton, const pt_ik_target *from, const pt_ik_goal *goal)
{
    const float length = pt_chain_length(skeleton, goal->joint, goal->chain);
    const float moves =
        length > 0 ? pt_vec3_distance(from->position, goal->target.position) / (LONGEST_MOVE * length) : 0;
    const float turns = goal->target.has_rotation
                            ? pt_quat_angle_between(from->rotation, goal->target.rotation) / LONGEST_TURN
                            : 0;
    return pt_maxf(moves, turns);
}

static pt_ik_target home_of(const pt_skeleton *skeleton, const pt_transform *home, int joint)
{
    const pt_affine in_armature = pt_armature_between(skeleton->armature, home, joint, PT_NO_BONE);
    const pt_affine world = pt_affine_mul(&skeleton->placement, &in_armature);
    return (pt_ik_target){.position = world.origin, .rotation = pt_affine_decompose(&world).rotation};
}

/* All joints go the same share of their way, so that the pose as a whole heads home. */
static void give_way(pt_skeleton *skeleton, const pt_channel *pose, const pt_ik_goal *goal,
                     const pt_transform *home, float least_share)
{
    const pt_bone *bones = skeleton->armature->bones;
    const int first = goal->target.has_rotation ? goal->joint : bones[goal->joint].parent_joint;
    const int count = goal->chain + goal->target.has_rotation;
    float farthest = 0;
    for (int step = 0, joint = first; step < count && joint != PT_NO_BONE;
         step++, joint = bones[joint].parent_joint) {
        farthest =
            pt_maxf(pt_quat_angle_between(skeleton->locals[joint].rotation, home[joint].rotation), farthest);
    }
    const float share = farthest > GIVE ? pt_maxf(GIVE / farthest, least_share) : 1;
    for (int step = 0, joint = first; step < count && joint != PT_NO_BONE;
         step++, joint = bones[joint].parent_joint) {
        pt_quat *rotation = &skeleton->locals[joint].rotation;
        if (pt_channel_can_rotate(&pose[joint])) {
            *rotation =
                share < 1 ? pt_quat_slerp(*rotation, home[joint].rotation, share) : home[joint].rotation;
        }
    }
    pt_skeleton_update(skeleton);
}

bool pt_ik_drag(pt_skeleton *skeleton, const pt_channel *pose, const pt_ik_request *request,
                const pt_ik_target *from, const pt_transform *home, pt_arena *scratch, pt_ik_result *result)
{
    pt_ik_goal *goals = malloc((size_t)request->goal_count * sizeof *goals);
    if (!goals) {
        return false;
    }
    memcpy(goals, request->goals, (size_t)request->goal_count * sizeof *goals);
    const pt_ik_request partway = {
        .goals = goals, .goal_count = request->goal_count, .solver = request->solver, .is_drag = true};
    const pt_ik_target *to = &request->goals[0].target;
    const pt_ik_target start = home_of(skeleton, home, goals[0].joint);
    const float way = steps_between(skeleton, from, &goals[0]);
    const int steps = (int)pt_clampf(ceilf(way), 1, MOST_STEPS);
    const float stride = way / (float)steps;
    int iterations = 0;
    bool good = true;
    for (int step = 1; good && step <= steps; step++) {
        const float share = (float)step / (float)steps;
        goals[0].target.position =
            step == steps ? to->position : pt_vec3_lerp(from->position, to->position, share);
        goals[0].target.rotation =
            step == steps ? to->rotation : pt_quat_slerp(from->rotation, to->rotation, share);
        good = pt_ik_solve(skeleton, pose, &partway, scratch, result);
        iterations += result->iterations;

        /* With n strides left to the start, 1 / (n + 1) of the drift goes, so that none is left on arriving.
         */
        const float left = steps_between(skeleton, &start, &goals[0]) - AT_HOME;
        for (int i = 0; i < request->goal_count; i++) {
            give_way(skeleton, pose, &goals[i], home, left > 0 ? stride / (stride + left) : 1);
        }
        good = good && pt_ik_solve(skeleton, pose, &partway, scratch, result);
        iterations += result->iterations;
    }
    result->iterations = iterations;
    free(goals);
    return good;
}
