/* Runs a solver's iterations, and gets it out of the places where it sticks. */
#include <string.h>

#include "base/random.h"
#include "ik/degrees_of_freedom.h"
#include "ik/solvers.h"
#include "ik/two_bone.h"

typedef struct method {
    const char *name;
    pt_ik_iteration *iterate;
    int budget;     /* iterations */
    int patience;   /* it has stalled when this many of them in a row */
    double gain;    /* have not taken this share off the cost */
    double ceiling; /* or off this, for a far target, whose cost is mostly there to stay */
} method;

/* In the order of pt_solver. */
static const method METHODS[PT_SOLVER_COUNT] = {
    {"auto", pt_ik_iterate_adaptive, 200, 4, 1e-3, 0.05},
    {"ccd", pt_ik_iterate_ccd, 2000, 20, 1e-5, 0.05},
    {"transpose", pt_ik_iterate_transpose, 5000, 50, 1e-5, 0.05},
    {"pinv", pt_ik_iterate_pinv, 300, 10, 1e-5, 0.05},
    {"dls", pt_ik_iterate_dls, 1000, 10, 1e-5, 0.05},
    {"newton", pt_ik_iterate_newton, 200, 5, 1e-5, 0.05},
};

/* With a restart to fall back on, it does not pay to wait. */
static const method HASTY = {"auto", pt_ik_iterate_adaptive, 60, 2, 0.3, 100};

/* Least squares crawls toward a target that it cannot reach, where Newton's method does not. */
static const method POLISH = {"auto", pt_ik_iterate_hessian, 20, 1, 1e-7, 0.05};

enum { MOST_RESTARTS = 200 };
static const double KICK = 0.15; /* radians */

typedef struct searcher {
    pt_ik_problem *model;
    const pt_ik_request *request;
    pt_ik_result *result;
    pt_ik_joint *best;
    double best_cost;
} searcher;

const char *pt_solver_name(pt_solver solver)
{
    return METHODS[solver].name;
}

static void trace(const searcher *job)
{
    if (job->result->iterations < job->request->trace_capacity) {
        job->request->trace[job->result->iterations] = (float)sqrt(job->model->cost);
    }
}

static void descend(const searcher *job, const method *how)
{
    pt_ik_problem *model = job->model;
    model->damping = PT_IK_INITIAL_DAMPING;
    double milestone = model->cost;
    int waited = 0;
    for (int i = 0; i < how->budget && waited < how->patience && !pt_ik_solved(model) && how->iterate(model);
         i++) {
        job->result->iterations++;
        trace(job);
        waited++;
        if (milestone - model->cost >= how->gain * fmin(milestone, how->ceiling)) {
            milestone = model->cost;
            waited = 0;
        }
    }
}

/* A pose from farther afield has to be clearly better than one that was found nearer the start. */
static void keep_if_best(searcher *job)
{
    const pt_ik_problem *model = job->model;
    if (pt_ik_solved(model) || sqrt(model->cost) < 0.99 * sqrt(job->best_cost)) {
        memcpy(job->best, model->joints, (size_t)model->link_count * sizeof *job->best);
        job->best_cost = model->cost;
    }
}

/* False if some target lies beyond its chain pulled straight. */
static bool is_within_reach(const pt_ik_problem *model)
{
    for (int i = 0; i < model->term_count; i++) {
        const pt_ik_effector *term = &model->terms[i];
        float reach = pt_vec3_length(term->point);
        int link = term->link;
        for (; model->links[link].parent != PT_IK_NO_LINK; link = model->links[link].parent) {
            reach += pt_vec3_length(model->links[link].offset);
        }
        if (!term->is_rotation && pt_vec3_distance(term->wanted_position, model->links[link].head) > reach) {
            return false;
        }
    }
    return true;
}

/* A straight chain that points at its target, or away from it, is a saddle: bend every joint a little. */
static void kick(pt_ik_problem *model)
{
    for (int link = 0; link < model->link_count; link++) {
        const pt_ik_link *own = &model->links[link];
        pt_ik_dof freedoms[3];
        if (!own->limits) {
            pt_ik_rotate_link(model, link,
                              pt_quat_from_axis_angle(pt_quat_rotate(own->frame, own->fold_axis), KICK));
        } else if (pt_ik_list_dofs(model, link, freedoms) > 0) {
            pt_ik_rotate_dof(model, &freedoms[0], freedoms[0].high >= -freedoms[0].low ? KICK : -KICK);
        }
    }
}

static void scatter(pt_ik_problem *model, pt_random *random)
{
    for (int link = 0; link < model->link_count; link++) {
        const pt_joint_limits *limits = model->links[link].limits;
        model->joints[link].turns = pt_swing_twist_random(limits, random);
        model->joints[link].turn = pt_swing_twist_to_quat(&model->joints[link].turns);
    }
    pt_ik_forward_kinematics(model);
}

static void search_further(searcher *job, const method *how, bool restarts)
{
    pt_ik_problem *model = job->model;
    keep_if_best(job);
    kick(model);
    descend(job, how);
    keep_if_best(job);
    pt_random random = {1};
    while (restarts && !pt_ik_solved(model) && job->result->restarts < MOST_RESTARTS) {
        job->result->restarts++;
        scatter(model, &random);
        descend(job, how);
        keep_if_best(job);
    }
    if (!pt_ik_solved(model)) {
        pt_ik_restore(model, job->best);
    }
}

static bool has_limits(const pt_ik_problem *model)
{
    for (int link = 0; link < model->link_count; link++) {
        if (model->links[link].limits) {
            return true;
        }
    }
    return false;
}

bool pt_ik_search(pt_ik_problem *model, const pt_ik_request *request, pt_ik_result *result)
{
    searcher job = {model, request, result,
                    pt_arena_allocate(model->arena, model->link_count, sizeof(pt_ik_joint)),
                    (double)INFINITY};
    trace(&job);
    if (!job.best || pt_ik_solved(model)) {
        return job.best != NULL;
    }
    const bool automatic = request->solver == PT_SOLVER_AUTO;
    const bool restarts = automatic && request->may_restart && has_limits(model) && is_within_reach(model);
    const pt_two_bone_kind kind = automatic ? pt_ik_two_bone_kind(model) : PT_TWO_BONE_NONE;
    if (kind == PT_TWO_BONE_EXACT || (kind == PT_TWO_BONE_APPROXIMATE && request->may_restart)) {
        pt_ik_solve_two_bone(model);
        result->iterations++;
        trace(&job);
        if (pt_ik_solved(model) || (kind == PT_TWO_BONE_EXACT && !restarts)) {
            return true;
        }
    }
    const method *how = restarts ? &HASTY : &METHODS[request->solver];
    pt_ik_prebend_limbs(model);
    descend(&job, how);
    if (request->may_restart && pt_ik_flip_reversed_limbs(model)) {
        descend(&job, how);
    }
    if (!pt_ik_solved(model)) {
        search_further(&job, how, restarts);
    }
    if (automatic && !pt_ik_solved(model)) {
        descend(&job, &METHODS[PT_SOLVER_AUTO]);
        descend(&job, &POLISH);
    }
    return true;
}
