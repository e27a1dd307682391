/* Small nonlinear problems with inequalities: parameters that springs draw toward zero, and constraints that
 * push on them with bounded forces. Of two constraints that conflict, the stronger holds exactly.
 *
 * The method is sequential quadratic programming, with projected Gauss-Seidel sweeps as in a physics engine.
 * No step is ever rejected, so the result is continuous in the problem. */
#ifndef PT_IK_SOFT_CONSTRAINTS_H
#define PT_IK_SOFT_CONSTRAINTS_H

#include <stdbool.h>

enum { PT_SOFT_MAX_PARAMETERS = 20, PT_SOFT_MAX_CONSTRAINTS = 96 };

typedef struct pt_soft_constraint {
    float value;      /* must be at most 0, or exactly 0 in an equality */
    float max_force;  /* beyond this the constraint gives way */
    float compliance; /* the value that a unit force leaves; 0 for a rigid constraint */
    bool is_equality;
} pt_soft_constraint;

typedef struct pt_soft_constraints {
    int count;
    pt_soft_constraint list[PT_SOFT_MAX_CONSTRAINTS];
} pt_soft_constraints;

typedef struct pt_soft_problem {
    int parameter_count;
    float stiffness[PT_SOFT_MAX_PARAMETERS]; /* of each parameter's spring; 0 leaves the parameter at zero */

    /* Appends the same constraints in the same order for any parameters. */
    void (*evaluate)(const void *context, const float *parameters, pt_soft_constraints *constraints);
    const void *context;
} pt_soft_problem;

/* A full list drops the constraint. */
static inline void pt_soft_constraints_add(pt_soft_constraints *constraints, pt_soft_constraint constraint)
{
    if (constraints->count < PT_SOFT_MAX_CONSTRAINTS) {
        constraints->list[constraints->count++] = constraint;
    }
}

/* Starts from zero. The units must make the parameters, values and derivatives about 1 at most. Returns the
 * number of iterations, which is 0 if zero meets all the constraints. */
int pt_soft_problem_solve(const pt_soft_problem *problem, float *parameters);

#endif
