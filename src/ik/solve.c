/* From goals to a posed skeleton. Moves and rotations that have a direct answer are applied here; the rest
 * goes to the iterative solvers. */
#include "ik/ik.h"

#include "ik/chain.h"
#include "ik/limb_curve.h"
#include "ik/limb_fold.h"
#include "ik/pole_target.h"
#include "ik/search.h"
#include "rig/limb.h"

enum { MAX_SWIVELS = 6 };

static const double MAX_DRAG_SWIVEL = 0.8; /* radians in one solve */

typedef struct ik_job {
    pt_skeleton *skeleton;
    pt_ik_rig rig;
    pt_ik_request request;
    pt_ik_goal *chain_goals; /* the request's goals, without the rotations that are applied directly */
    pt_arena *scratch;
    pt_ik_result *result;
} ik_job;

/* A free wrist takes the target's rotation by itself, so that the rotation neither helps nor hinders the arm.
 */
static bool rotates_directly(const ik_job *job, int index)
{
    const pt_ik_goal *goal = &job->request.goals[index];
    if (!goal->target.has_rotation || !goal->target.has_position ||
        !pt_ik_rig_is_free(job->rig, goal->joint)) {
        return false;
    }
    for (int i = 0; i < job->request.goal_count; i++) {
        if (i != index &&
            pt_armature_is_above(job->skeleton->armature, goal->joint, job->request.goals[i].joint)) {
            return false;
        }
    }
    return true;
}

static void rotate_to_target(const ik_job *job, const pt_ik_goal *goal)
{
    const pt_quat present = pt_affine_decompose(&job->skeleton->world[goal->joint]).rotation;
    if (pt_quat_angle_between(present, goal->target.rotation) > 1e-5F) {
        pt_skeleton_orient(job->skeleton, goal->joint, goal->target.rotation);
        pt_skeleton_update(job->skeleton);
    }
}

static void prepare_goals(const ik_job *job)
{
    for (int i = 0; i < job->request.goal_count; i++) {
        const pt_ik_goal *goal = &job->request.goals[i];
        job->chain_goals[i] = *goal;
        if (goal->chain == 0 && goal->target.has_position &&
            !pt_vec3_equal(goal->target.position, job->skeleton->world[goal->joint].origin)) {
            pt_skeleton_move(job->skeleton, goal->joint, goal->target.position);
            pt_skeleton_update(job->skeleton);
        }
        if (rotates_directly(job, i)) {
            job->chain_goals[i].target.has_rotation = false;
        }
    }
}

static bool solve_chains(ik_job *job)
{
    pt_ik_request request = job->request;
    request.goals = job->chain_goals;
    for (int i = 0; request.solver == PT_SOLVER_AUTO && i < request.goal_count; i++) {
        pt_limb_fold_for_goal(job->skeleton, job->rig, &request.goals[i], request.home);
    }
    pt_ik_chain chain;
    if (!pt_ik_chain_extract(&chain, job->skeleton, job->rig, &request, job->scratch) ||
        !pt_ik_search(&chain.problem, &request, job->result)) {
        return false;
    }
    pt_ik_chain_apply(&chain, job->skeleton);
    pt_skeleton_update(job->skeleton);
    return true;
}

static bool solve_limb_first(ik_job *job)
{
    pt_ik_goal *goal = &job->chain_goals[0];
    const pt_armature *armature = job->skeleton->armature;
    const int chain = goal->chain;
    const int limb = goal->limb_first ? pt_chain_limb(armature, goal->joint) : chain;
    bool stiff = false;
    for (int step = 1; step <= limb && limb < chain; step++) {
        stiff |= job->rig.joints[pt_joint_ancestor(armature, goal->joint, step)].stiffness > 0;
    }
    if (limb >= chain || limb == 0 || stiff) {
        return true;
    }
    goal->chain = limb;
    const bool good = solve_chains(job);
    goal->chain = chain;
    return good;
}

/* True if any limb was rotated. */
static bool face_poles(const ik_job *job)
{
    bool rotated = false;
    for (int i = 0; i < job->request.goal_count; i++) {
        const pt_ik_goal *goal = &job->request.goals[i];
        pt_swivel swivel;
        if (!goal->pole.given || !pt_swivel_find(job->skeleton, goal->joint, goal->chain, &swivel) ||
            !pt_ik_rig_can_rotate(job->rig, swivel.top)) {
            continue;
        }
        const double max_angle = job->request.home ? MAX_DRAG_SWIVEL / MAX_SWIVELS : PT_PI;
        const double angle =
            fmin(fmax(pt_swivel_angle_to(&swivel, goal->pole.position), -max_angle), max_angle);
        if (fabs(angle) > 1e-4) {
            pt_skeleton_rotate(job->skeleton, swivel.top, pt_quat_from_axis_angle(swivel.axis, angle));
            pt_skeleton_update(job->skeleton);
            rotated = true;
        }
    }
    return rotated;
}

bool pt_ik_solve(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_request *request, pt_arena *scratch,
                 pt_ik_result *result)
{
    pt_arena_reset(scratch);
    pt_ik_result counts = {0};
    ik_job job = {skeleton, rig,
                  *request, pt_arena_allocate(scratch, request->goal_count, sizeof(pt_ik_goal)),
                  scratch,  &counts};
    const pt_ik_posture *posture = request->posture;
    const pt_transform *start = posture ? pt_skeleton_copy_locals(skeleton, scratch) : NULL;
    if (!job.chain_goals || (posture && !start)) {
        return false;
    }
    prepare_goals(&job);
    if (posture) {
        posture->prepare(posture->context, skeleton, rig, &job.chain_goals[0]);
    }
    if (request->may_restart) {
        pt_limb_curve_toward_goal(skeleton, rig, request);
    }
    bool good = solve_limb_first(&job) && solve_chains(&job);
    job.request.may_restart = false;

    /* Solving again brings a swivelled limb back within its limits and onto its target. */
    for (int round = 0; good && round < MAX_SWIVELS && face_poles(&job); round++) {
        good = solve_chains(&job);
    }
    for (int i = 0; i < request->goal_count; i++) {
        if (request->goals[i].target.has_rotation && !job.chain_goals[i].target.has_rotation) {
            rotate_to_target(&job, &request->goals[i]);
        }
    }
    if (posture) {
        posture->finish(posture->context, skeleton, rig, request->goals, request->goal_count, start);
    }
    *result = pt_ik_measure(skeleton, &request->goals[0]);
    result->iterations = counts.iterations;
    result->restarts = counts.restarts;
    return good;
}
