#include "ik/solver_comparison.h"

#include <string.h>

#include "ik/problem.h"
#include "os/clock.h"

/* A free joint rotates up to about 70 degrees each way from its starting rotation. */
static const pt_joint_limits NEARBY = {
    .limited = true, .low = {{-0.3F, -0.3F, -0.3F}}, .high = {{0.3F, 0.3F, 0.3F}}};

typedef struct solver_trial {
    pt_skeleton *skeleton;
    pt_ik_rig rig;
    pt_transform *start;
    pt_arena scratch;
} solver_trial;

static pt_quat random_rotation(const solver_trial *job, int joint, pt_random *random)
{
    const pt_joint_limits *limits = &job->rig.joints[joint].limits;
    const pt_swing_twist swing_twist = pt_swing_twist_random(limits->limited ? limits : &NEARBY, random);
    if (limits->limited) {
        return pt_limits_compose(limits, job->skeleton->armature->bones[joint].rest.rotation, &swing_twist);
    }
    return pt_quat_mul(job->start[joint].rotation, pt_swing_twist_to_quat(&swing_twist));
}

static void choose_target(const solver_trial *job, pt_ik_goal *goal, pt_random *random)
{
    pt_skeleton *skeleton = job->skeleton;
    int joint = goal->joint;
    for (int step = 0; step <= goal->chain; step++, joint = skeleton->armature->bones[joint].parent_joint) {
        if (pt_ik_rig_can_rotate(job->rig, joint)) {
            skeleton->locals[joint].rotation = random_rotation(job, joint, random);
        }
    }
    pt_skeleton_update(skeleton);
    const pt_transform world = pt_affine_decompose(&skeleton->world[goal->joint]);
    goal->target = (pt_ik_target){true, goal->target.has_rotation, world.translation, world.rotation};
}

/* Adds one solve to the means, with a weight. The errors are summed as logarithms. */
static bool add_solve(solver_trial *job, const pt_ik_goal *goal, pt_solver solver, double weight,
                      pt_solver_score *score)
{
    float trace[PT_TRACE_LENGTH];
    const pt_ik_request request = {
        goal, 1, solver, .may_restart = true, .trace = trace, .trace_capacity = PT_TRACE_LENGTH};
    pt_ik_result result;
    const double started = pt_clock_now();
    if (!pt_ik_solve(job->skeleton, job->rig, &request, &job->scratch, &result)) {
        return false;
    }
    score->seconds += weight * (pt_clock_now() - started);
    score->success += weight * result.reached;
    score->iterations += weight * result.iterations;
    double logarithm = 0;
    for (int i = 0; i < PT_TRACE_LENGTH; i++) {
        logarithm = i <= result.iterations ? pt_log2(fmax((double)trace[i], PT_IK_TOLERANCE)) : logarithm;
        score->errors[i] += (float)(weight * logarithm);
    }
    pt_skeleton_restore(job->skeleton, job->start);
    return true;
}

bool pt_ik_compare(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goal, int target_count,
                   pt_solver_score scores[PT_SOLVER_COUNT])
{
    pt_arena memory = {0};
    solver_trial job = {skeleton, rig, .start = pt_skeleton_copy_locals(skeleton, &memory)};
    bool good = job.start != NULL;
    memset(scores, 0, PT_SOLVER_COUNT * sizeof *scores);
    pt_random random = {1};
    for (int i = 0; good && i < target_count; i++) {
        pt_ik_goal chosen = *goal;
        choose_target(&job, &chosen, &random);
        pt_skeleton_restore(skeleton, job.start);
        for (pt_solver solver = 0; good && solver < PT_SOLVER_COUNT; solver++) {
            good = add_solve(&job, &chosen, solver, 1.0 / target_count, &scores[solver]);
        }
    }
    for (int i = 0; i < PT_SOLVER_COUNT * PT_TRACE_LENGTH; i++) {
        float *error = &scores[i / PT_TRACE_LENGTH].errors[i % PT_TRACE_LENGTH];
        *error = (float)pt_exp2((double)*error);
    }
    pt_arena_release(&job.scratch);
    pt_arena_release(&memory);
    return good;
}
