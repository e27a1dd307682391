/* One iteration of each solver. An iteration takes an updated problem and leaves it updated. It returns
 * false, with the joints unchanged, if it could not lower the cost. */
#ifndef PT_IK_SOLVERS_H
#define PT_IK_SOLVERS_H

#include "ik/linearisation.h"

/* The damping of the adaptive iteration, divided by the cost. */
#define PT_IK_INITIAL_DAMPING 0.5
#define PT_IK_MIN_DAMPING 0.1

typedef bool pt_ik_iteration(pt_ik_problem *problem);

bool pt_ik_iterate_ccd(pt_ik_problem *problem);
bool pt_ik_iterate_transpose(pt_ik_problem *problem);
bool pt_ik_iterate_pinv(pt_ik_problem *problem);
bool pt_ik_iterate_dls(pt_ik_problem *problem);
bool pt_ik_iterate_newton(pt_ik_problem *problem);

/* The parts of `auto`: Levenberg-Marquardt with a damping that follows the error, and Newton's step alone. */
bool pt_ik_iterate_adaptive(pt_ik_problem *problem);
bool pt_ik_iterate_hessian(pt_ik_problem *problem);

/* The Hessian of half the cost of a linearised problem: a lower triangle, in rows of dof_count. It is exact
 * for rigid links. */
void pt_ik_fill_hessian(const pt_ik_problem *problem, double *hessian);

#endif
