/* The solvers that step by the Jacobian J and the errors e (Buss, 2004):
 *     transpose   a J' e
 *     pinv        J' (J J')^+ e
 *     dls         J' (J J' + k I)^-1 e, with a fixed k
 *     adaptive    the same, with k in proportion to e . e (Sugihara, 2011) */
#include <string.h>

#include "ik/linear_algebra.h"
#include "ik/solvers.h"

static const double LONGEST_STEP = 0.6; /* radians of any one freedom */
static const double FIXED_DAMPING = 0.03 * 0.03;
static const double LEAST_EIGENVALUE = 1e-7;
enum { MOST_HALVINGS = 16, MOST_DAMPINGS = 10 };

bool pt_ik_backtrack(pt_ik_problem *model, double demand)
{
    double longest = 0;
    double slope = 0;
    for (int k = 0; k < model->freedom_count; k++) {
        const pt_ik_dof *freedom = &model->freedoms[k];
        longest = fmax(longest, fabs(model->step[k]) * (double)model->links[freedom->link].ease);
        slope +=
            2 * model->descent[k] * fmin(fmax(model->step[k], (double)freedom->low), (double)freedom->high);
    }
    double share = longest > LONGEST_STEP ? LONGEST_STEP / longest : 1;
    for (int halving = 0; longest > 0 && halving < MOST_HALVINGS; halving++) {
        if (pt_ik_try_step(model, share) && model->anchor_cost - model->cost >= demand * share * slope) {
            return true;
        }
        share /= 2;
    }
    pt_ik_restore(model, model->anchor);
    return false;
}

/* Starts from the length at which the step would leave the least error if the model were linear. */
bool pt_ik_iterate_transpose(pt_ik_problem *model)
{
    pt_ik_linearise(model);
    double *motion = memset(model->work, 0, (size_t)model->row_count * sizeof *motion);
    for (int k = 0; k < model->freedom_count; k++) {
        model->step[k] = pt_ik_is_blocked(model, k) ? 0 : model->descent[k];
        for (int row = 0; row < model->row_count; row++) {
            motion[row] += model->jacobian[k * model->row_count + row] * model->step[k];
        }
    }
    double along = 0;
    double square = 0;
    for (int row = 0; row < model->row_count; row++) {
        along += motion[row] * model->errors[row];
        square += motion[row] * motion[row];
    }
    for (int k = 0; square > 0 && k < model->freedom_count; k++) {
        model->step[k] *= along / square;
    }
    return pt_ik_backtrack(model, 0);
}

/* Adds a column's part of J J', or with a sign of -1 takes it out. */
static inline void add_outer_product(double *restrict square, const double *restrict column, int rows,
                                     double sign)
{
    for (int row = 0; row < rows; row++) {
        const double factor = sign * column[row];
        for (int k = 0; k <= row; k++) {
            square[row * rows + k] += factor * column[k];
        }
    }
}

/* Turns the solution y into the step J' y. A freedom that would pass a limit stops on it, and its motion and
 * column leave the system. True if none did. */
static bool spread_over_freedoms(pt_ik_problem *model, const double *y, double *square, double *errors)
{
    const int rows = model->row_count;
    bool within = true;
    for (int k = 0; k < model->freedom_count; k++) {
        if (model->held[k]) {
            continue;
        }
        const double *column = &model->jacobian[k * rows];
        double amount = 0;
        for (int row = 0; row < rows; row++) {
            amount += column[row] * y[row];
        }
        const double low = (double)model->freedoms[k].low;
        const double high = (double)model->freedoms[k].high;
        model->held[k] = amount < low || amount > high;
        model->step[k] = amount;
        if (model->held[k]) {
            model->step[k] = amount < low ? low : high;
            within = false;
            add_outer_product(square, column, rows, -1);
            for (int row = 0; row < rows; row++) {
                errors[row] -= column[row] * model->step[k];
            }
        }
    }
    return within;
}

/* Fills the step of a model at its anchor. No damping means the pseudo-inverse. */
static void find_least_squares_step(pt_ik_problem *model, double damping)
{
    const int rows = model->row_count;
    double *errors = memcpy(model->work, model->errors, (size_t)rows * sizeof *errors);
    double *y = errors + rows;
    double *square = memset(y + rows, 0, (size_t)(rows * rows) * sizeof *square);
    double *spare = square + rows * rows;
    for (int k = 0; k < model->freedom_count; k++) {
        model->step[k] = 0;
        model->held[k] = pt_ik_is_blocked(model, k);
        if (!model->held[k]) {
            add_outer_product(square, &model->jacobian[k * rows], rows, 1);
        }
    }
    do {
        if (damping == 0) {
            pt_solve_pseudo_inverse(square, rows, LEAST_EIGENVALUE, errors, y, spare);
        } else if (!pt_solve_shifted(square, rows, damping, errors, y, spare)) {
            return;
        }
    } while (!spread_over_freedoms(model, y, square, errors));
}

bool pt_ik_iterate_pinv(pt_ik_problem *model)
{
    pt_ik_linearise(model);
    find_least_squares_step(model, 0);
    return pt_ik_backtrack(model, 0);
}

bool pt_ik_iterate_dls(pt_ik_problem *model)
{
    pt_ik_linearise(model);
    find_least_squares_step(model, FIXED_DAMPING);
    return pt_ik_backtrack(model, 0);
}

bool pt_ik_iterate_adaptive(pt_ik_problem *model)
{
    pt_ik_linearise(model);
    for (int attempt = 0; attempt < MOST_DAMPINGS; attempt++) {
        find_least_squares_step(model, model->damping * (model->anchor_cost + 1e-8));
        if (pt_ik_try_step(model, 1)) {
            model->damping = fmax(model->damping / 2, PT_IK_MIN_DAMPING);
            return true;
        }
        model->damping *= 6;
        pt_ik_restore(model, model->anchor);
    }
    return false;
}
