#include "ik/soft_constraints.h"

#include <math.h>

#include "base/scalar.h"

enum { SWEEPS = 24 };

/* Damping stands in for the constraints' curvature. It rises at the end, where short steps make the
 * linearisation exact. */
static const float DAMPING[] = {1.5F, 2, 2.5F, 3, 3, 4, 5, 7, 12, 25, 60, 200};

static const float DIFFERENCE = 2e-3F; /* of a parameter, for its derivatives */
static const float MAX_STEP = 0.4F;
static const float NEGLIGIBLE = 1e-5F;

typedef struct solver {
    const pt_soft_problem *problem;
    float *parameters;
    pt_soft_constraints constraints;
    float gradients[PT_SOFT_MAX_CONSTRAINTS][PT_SOFT_MAX_PARAMETERS];
    float forces[PT_SOFT_MAX_CONSTRAINTS];  /* each iteration starts from those of the last */
    float mobility[PT_SOFT_MAX_PARAMETERS]; /* the step that a unit force causes */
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
    for (int p = 0; p < job->problem->parameter_count; p++) {
        job->step[p] -= job->mobility[p] * job->gradients[constraint][p] * force;
    }
}

/* Sets one force to what its linearised constraint needs, within its bounds. */
static void relax(solver *job, int index)
{
    const pt_soft_constraint *own = &job->constraints.list[index];
    const float *gradient = job->gradients[index];
    float *force = &job->forces[index];
    float value = own->value - own->compliance * *force;
    for (int p = 0; p < job->problem->parameter_count; p++) {
        value += gradient[p] * job->step[p];
    }
    if (*force == 0 && value <= 0 && !own->is_equality) {
        return;
    }
    float response = own->compliance + 1e-9F;
    for (int p = 0; p < job->problem->parameter_count; p++) {
        response += job->mobility[p] * gradient[p] * gradient[p];
    }
    const float wanted =
        pt_clampf(*force + value / response, own->is_equality ? -own->max_force : 0, own->max_force);
    push(job, index, wanted - *force);
    *force = wanted;
}

static void find_step(solver *job, float damping)
{
    for (int p = 0; p < job->problem->parameter_count; p++) {
        const float stiffness = job->problem->stiffness[p];
        job->mobility[p] = stiffness > 0 ? 1 / (stiffness + damping) : 0;
        job->step[p] = -job->mobility[p] * stiffness * job->parameters[p];
    }
    for (int i = 0; i < job->constraints.count; i++) {
        push(job, i, job->forces[i]);
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < job->constraints.count; i++) {
            relax(job, i);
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
    for (int iteration = 0; iteration < PT_COUNT_OF(DAMPING); iteration++) {
        evaluate(&job, &job.constraints);
        if (iteration == 0 && all_hold(&job.constraints)) {
            return 0;
        }
        differentiate(&job);
        find_step(&job, DAMPING[iteration]);
        if (take_step(&job) < NEGLIGIBLE) {
            return iteration + 1;
        }
    }
    return PT_COUNT_OF(DAMPING);
}
