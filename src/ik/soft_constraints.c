#include "ik/soft_constraints.h"

#include <math.h>

#include "base/scalar.h"

/* Most sweeps leave out the constraints that have no force. */
enum { SWEEPS = 20, FULL_SWEEP_INTERVAL = 4 };

/* Damping stands in for the constraints' curvature. It rises at the end, where short steps make the
 * linearisation exact, and the derivatives change so little that they serve twice. */
static const struct {
    float damping;
    bool differentiates;
} ITERATIONS[] = {{1.5F, true}, {2, true}, {2.5F, true}, {3, true},  {3, false},  {4, true},
                  {5, false},   {7, true}, {12, false},  {25, true}, {60, false}, {200, false}};

static const float DIFFERENCE = 2e-3F; /* of a parameter, for its derivatives */
static const float MAX_STEP = 0.4F;
static const float NEGLIGIBLE = 1e-5F;

typedef struct solver {
    const pt_soft_problem *problem;
    float *parameters;
    pt_soft_constraints constraints;
    float gradients[PT_SOFT_MAX_CONSTRAINTS][PT_SOFT_MAX_PARAMETERS];
    float forces[PT_SOFT_MAX_CONSTRAINTS];    /* each iteration starts from those of the last */
    float mobility[PT_SOFT_MAX_PARAMETERS];   /* the step that a unit force causes */
    float responses[PT_SOFT_MAX_CONSTRAINTS]; /* how much a unit force lowers its own constraint's value */
    float step[PT_SOFT_MAX_PARAMETERS];
} solver;

static void evaluate(const solver *job, pt_soft_constraints *constraints)
{
    constraints->count = 0;
    job->problem->evaluate(job->problem->context, job->parameters, constraints);
}

static bool all_hold(const pt_soft_constraints *constraints)
{
    for (int i = 0; i < constraints->count; i++) {
        const pt_soft_constraint *own = &constraints->list[i];
        if (own->max_force > 0 && (own->is_equality ? fabsf(own->value) : own->value) > NEGLIGIBLE) {
            return false;
        }
    }
    return true;
}

static void differentiate(solver *job)
{
    pt_soft_constraints moved;
    for (int p = 0; p < job->problem->parameter_count; p++) {
        if (job->problem->stiffness[p] == 0) {
            continue;
        }
        const float original = job->parameters[p];
        job->parameters[p] += DIFFERENCE;
        evaluate(job, &moved);
        job->parameters[p] = original;
        for (int i = 0; i < moved.count; i++) {
            job->gradients[i][p] = (moved.list[i].value - job->constraints.list[i].value) / DIFFERENCE;
        }
    }
}

static void push(solver *job, int constraint, float force)
{
    for (int p = 0; p < PT_SOFT_MAX_PARAMETERS; p++) {
        job->step[p] -= job->mobility[p] * job->gradients[constraint][p] * force;
    }
}

/* In four interleaved sums, which the compiler can vectorize without changing the result. */
static float dot(const float *a, const float *b)
{
    float sums[4] = {0, 0, 0, 0};
    for (int p = 0; p < PT_SOFT_MAX_PARAMETERS; p += 4) {
        for (int lane = 0; lane < 4; lane++) {
            sums[lane] += a[p + lane] * b[p + lane];
        }
    }
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static float response_of(const solver *job, int index)
{
    float moves[PT_SOFT_MAX_PARAMETERS];
    for (int p = 0; p < PT_SOFT_MAX_PARAMETERS; p++) {
        moves[p] = job->mobility[p] * job->gradients[index][p];
    }
    return dot(moves, job->gradients[index]) + job->constraints.list[index].compliance + 1e-9F;
}

/* Sets one force to what its linearised constraint needs, within its bounds. */
static void relax(solver *job, int index)
{
    const pt_soft_constraint *own = &job->constraints.list[index];
    float *force = &job->forces[index];
    const float value = own->value - own->compliance * *force + dot(job->gradients[index], job->step);
    const float wanted = pt_clampf(*force + value / job->responses[index],
                                   own->is_equality ? -own->max_force : 0, own->max_force);
    if (wanted != *force) {
        push(job, index, wanted - *force);
        *force = wanted;
    }
}

static void find_step(solver *job, float damping)
{
    for (int p = 0; p < job->problem->parameter_count; p++) {
        const float stiffness = job->problem->stiffness[p];
        job->mobility[p] = stiffness > 0 ? 1 / (stiffness + damping) : 0;
        job->step[p] = -job->mobility[p] * stiffness * job->parameters[p];
    }
    for (int i = 0; i < job->constraints.count; i++) {
        job->responses[i] = response_of(job, i);
        push(job, i, job->forces[i]);
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < job->constraints.count; i++) {
            if (sweep % FULL_SWEEP_INTERVAL == 0 || job->forces[i] != 0) {
                relax(job, i);
            }
        }
    }
}

/* Returns the largest change of a parameter. */
static float take_step(const solver *job)
{
    float largest = 0;
    for (int p = 0; p < job->problem->parameter_count; p++) {
        largest = pt_maxf(fabsf(job->step[p]), largest);
    }
    const float factor = largest > MAX_STEP ? MAX_STEP / largest : 1;
    for (int p = 0; p < job->problem->parameter_count; p++) {
        job->parameters[p] += isfinite(job->step[p]) ? factor * job->step[p] : 0;
    }
    return factor * largest;
}

int pt_soft_problem_solve(const pt_soft_problem *problem, float *parameters)
{
    solver job = {.problem = problem, .parameters = parameters};
    for (int p = 0; p < problem->parameter_count; p++) {
        parameters[p] = 0;
    }
    for (int iteration = 0; iteration < PT_COUNT_OF(ITERATIONS); iteration++) {
        evaluate(&job, &job.constraints);
        if (iteration == 0 && all_hold(&job.constraints)) {
            return 0;
        }
        if (ITERATIONS[iteration].differentiates) {
            differentiate(&job);
        }
        find_step(&job, ITERATIONS[iteration].damping);
        if (take_step(&job) < NEGLIGIBLE) {
            return iteration + 1;
        }
    }
    return PT_COUNT_OF(ITERATIONS);
}
