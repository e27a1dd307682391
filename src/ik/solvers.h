/* One iteration of each solver. It takes a placed model and leaves it placed, and is false, with the model as
 * it was, if it could not lower the cost. */
#ifndef PT_IK_SOLVERS_H
#define PT_IK_SOLVERS_H

#include "ik/problem.h"

/* The damping of the adaptive iteration, over the cost: where it starts, and the least that it falls to. */
#define PT_IK_INITIAL_DAMPING 0.5
#define PT_IK_MIN_DAMPING 0.1

typedef bool pt_ik_iteration(pt_ik_problem *model);

bool pt_ik_iterate_ccd(pt_ik_problem *model);
bool pt_ik_iterate_transpose(pt_ik_problem *model);
bool pt_ik_iterate_pinv(pt_ik_problem *model);
bool pt_ik_iterate_dls(pt_ik_problem *model);
bool pt_ik_iterate_newton(pt_ik_problem *model);

/* The parts of `auto`: least squares with a damping that follows the error, and Newton's step alone. */
bool pt_ik_iterate_adaptive(pt_ik_problem *model);
bool pt_ik_iterate_hessian(pt_ik_problem *model);

/* Of half the cost, for a linearised model: a lower triangle, in rows of freedom_count. */
void pt_ik_fill_hessian(const pt_ik_problem *model, double *hessian);

/* Whether a freedom is at a limit and the way downhill leads through it. */
static inline bool pt_ik_is_blocked(const pt_ik_problem *model, int freedom)
{
    const double descent = model->descent[freedom];
    return (descent > 0 && model->freedoms[freedom].high < 1e-6F) ||
           (descent < 0 && model->freedoms[freedom].low > -1e-6F);
}

/* Tries the step, shortened to a safe length, then half of it and so on, until the cost falls by at least
 * `demand` times what its slope promises. */
bool pt_ik_backtrack(pt_ik_problem *model, double demand);

/* Brings the errors to zero or as near as the solver gets. False if memory runs out. */
bool pt_ik_search(pt_ik_problem *model, const pt_ik_request *request, pt_ik_result *result);

#endif
