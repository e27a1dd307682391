/* The Jacobian of a problem at its current joints, and steps from those joints. */
#ifndef PT_IK_LINEARISATION_H
#define PT_IK_LINEARISATION_H

#include "ik/problem.h"

/* The problem must be updated. */
void pt_ik_linearise(pt_ik_problem *problem);

/* Whether a DOF is at a limit and the descent leads through that limit. */
static inline bool pt_ik_is_blocked(const pt_ik_problem *problem, int dof)
{
    const double descent = problem->descent[dof];
    return (descent > 0 && problem->dofs[dof].high < 1e-6F) ||
           (descent < 0 && problem->dofs[dof].low > -1e-6F);
}

/* Updates the problem to the linearised joints plus `factor` times the step, within the limits. True if that
 * lowers the cost. */
bool pt_ik_try_step(pt_ik_problem *problem, double factor);

/* A backtracking line search: tries the step, shortened to a safe length, then half of it and so on, until
 * the cost falls by at least `armijo_factor` times what its slope predicts. False, with the linearised joints
 * restored, if it never does. */
bool pt_ik_backtrack(pt_ik_problem *problem, double armijo_factor);

#endif
