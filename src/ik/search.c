#include "ik/search.h"

#include <string.h>

#include "base/random.h"
#include "ik/degrees_of_freedom.h"
#include "ik/solvers.h"
#include "ik/two_bone.h"

typedef struct strategy {
    pt_ik_iteration *iterate;
    int max_iterations;
    int patience;    /* the solver has stalled when this many iterations in a row... */
    double min_gain; /* ...have not lowered the cost by this fraction */
    double cost_cap; /* the fraction is of at most this cost, since a far target's cost mostly stays */
} strategy;

/* In the order of pt_solver. */
static const strategy STRATEGIES[PT_SOLVER_COUNT] = {
    {pt_ik_iterate_adaptive, 200, 4, 1e-3, 0.05},    {pt_ik_iterate_ccd, 2000, 20, 1e-5, 0.05},
    {pt_ik_iterate_transpose, 5000, 50, 1e-5, 0.05}, {pt_ik_iterate_pinv, 300, 10, 1e-5, 0.05},
    {pt_ik_iterate_dls, 1000, 10, 1e-5, 0.05},       {pt_ik_iterate_newton, 200, 5, 1e-5, 0.05},
};

/* Gives up early, because a restart is cheaper than a slow descent. */
static const strategy BEFORE_RESTART = {pt_ik_iterate_adaptive, 60, 2, 0.3, 100};

/* Least squares converges slowly toward a target that is out of reach; Newton's method does not. */
static const strategy REFINEMENT = {pt_ik_iterate_hessian, 20, 1, 1e-7, 0.05};

enum { MAX_RESTARTS = 200 };
static const double PERTURBATION = 0.15; /* radians */

typedef struct ik_search {
    pt_ik_problem *problem;
    const pt_ik_request *request;
    pt_ik_result *result;
    pt_ik_joint *best;
    double best_cost;
} ik_search;

static void record_trace(const ik_search *job)
{
    if (job->result->iterations < job->request->trace_capacity) {
        job->request->trace[job->result->iterations] = (float)sqrt(job->problem->cost);
    }
}

static void descend(const ik_search *job, const strategy *chosen)
{
    pt_ik_problem *problem = job->problem;
    problem->damping = PT_IK_INITIAL_DAMPING;
    double checkpoint_cost = problem->cost;
    int stalled_iterations = 0;
    for (int i = 0; i < chosen->max_iterations && stalled_iterations < chosen->patience &&
                    !pt_ik_solved(problem) && chosen->iterate(problem);
         i++) {
        job->result->iterations++;
        record_trace(job);
        stalled_iterations++;
        if (checkpoint_cost - problem->cost >= chosen->min_gain * fmin(checkpoint_cost, chosen->cost_cap)) {
            checkpoint_cost = problem->cost;
            stalled_iterations = 0;
        }
    }
}

/* A later pose must be clearly better than an earlier pose, which was found nearer to the start. */
static void keep_if_best(ik_search *job)
{
    const pt_ik_problem *problem = job->problem;
    if (pt_ik_solved(problem) || sqrt(problem->cost) < 0.99 * sqrt(job->best_cost)) {
        memcpy(job->best, problem->joints, (size_t)problem->link_count * sizeof *job->best);
        job->best_cost = problem->cost;
    }
}

/* False if some target is farther away than its chain is long. */
static bool is_within_reach(const pt_ik_problem *problem)
{
    for (int i = 0; i < problem->effector_count; i++) {
        const pt_ik_effector *effector = &problem->effectors[i];
        float reach = pt_vec3_length(effector->local_position);
        int link = effector->link;
        for (; problem->links[link].parent != PT_IK_NO_LINK; link = problem->links[link].parent) {
            reach += pt_vec3_length(problem->links[link].offset);
        }
        if (!effector->is_rotation &&
            pt_vec3_distance(effector->target_position, problem->links[link].head) > reach) {
            return false;
        }
    }
    return true;
}

/* A straight chain that points at its target, or away from it, is at a saddle point: bends every joint a
 * little. */
static void perturb(pt_ik_problem *problem)
{
    for (int link = 0; link < problem->link_count; link++) {
        const pt_ik_link *own = &problem->links[link];
        pt_ik_dof dofs[3];
        if (!own->limits) {
            pt_ik_rotate_link(
                problem, link,
                pt_quat_from_axis_angle(pt_quat_rotate(own->frame, own->bend_axis), PERTURBATION));
        } else if (pt_ik_list_dofs(problem, link, dofs) > 0) {
            pt_ik_rotate_dof(problem, &dofs[0], dofs[0].high >= -dofs[0].low ? PERTURBATION : -PERTURBATION);
        }
    }
}

static void randomise_joints(pt_ik_problem *problem, pt_random *random)
{
    for (int link = 0; link < problem->link_count; link++) {
        const pt_joint_limits *limits = problem->links[link].limits;
        problem->joints[link].swing_twist = pt_swing_twist_random(limits, random);
        problem->joints[link].rotation = pt_swing_twist_to_quat(&problem->joints[link].swing_twist);
    }
    pt_ik_forward_kinematics(problem);
}

static void escape_local_minimum(ik_search *job, const strategy *chosen, bool restarts)
{
    pt_ik_problem *problem = job->problem;
    keep_if_best(job);
    perturb(problem);
    descend(job, chosen);
    keep_if_best(job);
    pt_random random = {1};
    while (restarts && !pt_ik_solved(problem) && job->result->restarts < MAX_RESTARTS) {
        job->result->restarts++;
        randomise_joints(problem, &random);
        descend(job, chosen);
        keep_if_best(job);
    }
    if (!pt_ik_solved(problem)) {
        pt_ik_restore(problem, job->best);
    }
}

static bool has_limits(const pt_ik_problem *problem)
{
    for (int link = 0; link < problem->link_count; link++) {
        if (problem->links[link].limits) {
            return true;
        }
    }
    return false;
}

/* Limits make local minima, and so does a non-uniform scale, under which the chain has no fixed reach. */
static bool may_have_better_minimum(const pt_ik_problem *problem)
{
    return problem->affine || (has_limits(problem) && is_within_reach(problem));
}

bool pt_ik_search(pt_ik_problem *problem, const pt_ik_request *request, pt_ik_result *result)
{
    ik_search job = {problem, request, result,
                     pt_arena_allocate(problem->arena, problem->link_count, sizeof(pt_ik_joint)),
                     (double)INFINITY};
    record_trace(&job);
    if (!job.best || pt_ik_solved(problem)) {
        return job.best != NULL;
    }
    const bool automatic = request->solver == PT_SOLVER_AUTO;
    const bool restarts = automatic && request->may_restart && may_have_better_minimum(problem);
    const pt_two_bone_kind kind = automatic ? pt_ik_two_bone_kind(problem) : PT_TWO_BONE_NONE;
    if (kind == PT_TWO_BONE_EXACT || (kind == PT_TWO_BONE_APPROXIMATE && request->may_restart)) {
        pt_ik_solve_two_bone(problem);
        result->iterations++;
        record_trace(&job);
        if (pt_ik_solved(problem) || (kind == PT_TWO_BONE_EXACT && !restarts && !problem->affine)) {
            return true;
        }
    }
    const strategy *chosen = restarts ? &BEFORE_RESTART : &STRATEGIES[request->solver];
    pt_ik_prebend_limbs(problem);
    descend(&job, chosen);
    if (request->may_restart && pt_ik_correct_bends(problem)) {
        descend(&job, chosen);
    }
    if (!pt_ik_solved(problem)) {
        escape_local_minimum(&job, chosen, restarts);
    }
    if (automatic && !pt_ik_solved(problem)) {
        descend(&job, &STRATEGIES[PT_SOLVER_AUTO]);
        descend(&job, &REFINEMENT);
    }
    return true;
}
