/* The solvers that step by the Jacobian J and the errors e (Buss, 2004):
 *     transpose   a J' e
 *     pinv        J' (J J')^+ e
 *     dls         J' (J J' + k I)^-1 e, with a fixed k
 *     adaptive    the same, with k in proportion to e . e (Sugihara, 2011) */
#include <string.h>

#include "ik/linear_algebra.h"
#include "ik/solvers.h"

static const double FIXED_DAMPING = 0.03 * 0.03;
static const double MIN_EIGENVALUE = 1e-7;
enum { MAX_DAMPING_ATTEMPTS = 10 };

/* The line search starts from the length at which the step would leave the least error if the problem were
 * linear. */
bool pt_ik_iterate_transpose(pt_ik_problem *problem)
{
    pt_ik_linearise(problem);
    double *motion = memset(problem->work, 0, (size_t)problem->row_count * sizeof *motion);
    for (int k = 0; k < problem->dof_count; k++) {
        problem->step[k] = pt_ik_is_blocked(problem, k) ? 0 : problem->descent[k];
        for (int row = 0; row < problem->row_count; row++) {
            motion[row] += problem->jacobian[k * problem->row_count + row] * problem->step[k];
        }
    }
    double along = 0;
    double square = 0;
    for (int row = 0; row < problem->row_count; row++) {
        along += motion[row] * problem->errors[row];
        square += motion[row] * motion[row];
    }
    for (int k = 0; square > 0 && k < problem->dof_count; k++) {
        problem->step[k] *= along / square;
    }
    return pt_ik_backtrack(problem, 0);
}

/* Adds a column's contribution to J J', or subtracts it if `sign` is -1. */
static inline void add_outer_product(double *restrict normal_matrix, const double *restrict column, int rows,
                                     double sign)
{
    for (int row = 0; row < rows; row++) {
        const double factor = sign * column[row];
        for (int k = 0; k <= row; k++) {
            normal_matrix[row * rows + k] += factor * column[k];
        }
    }
}

/* Computes the step J' y from the solution y. A DOF that would pass a limit stops at the limit, and its
 * motion and column leave the system. True if no DOF did. */
static bool compute_clamped_step(pt_ik_problem *problem, const double *y, double *normal_matrix,
                                 double *errors)
{
    const int rows = problem->row_count;
    bool within = true;
    for (int k = 0; k < problem->dof_count; k++) {
        if (problem->clamped[k]) {
            continue;
        }
        const double *column = &problem->jacobian[k * rows];
        double amount = 0;
        for (int row = 0; row < rows; row++) {
            amount += column[row] * y[row];
        }
        const double low = (double)problem->dofs[k].low;
        const double high = (double)problem->dofs[k].high;
        problem->clamped[k] = amount < low || amount > high;
        problem->step[k] = amount;
        if (problem->clamped[k]) {
            problem->step[k] = amount < low ? low : high;
            within = false;
            add_outer_product(normal_matrix, column, rows, -1);
            for (int row = 0; row < rows; row++) {
                errors[row] -= column[row] * problem->step[k];
            }
        }
    }
    return within;
}

/* Fills the step of a linearised problem. A damping of 0 selects the pseudo-inverse. */
static void find_least_squares_step(pt_ik_problem *problem, double damping)
{
    const int rows = problem->row_count;
    double *errors = memcpy(problem->work, problem->errors, (size_t)rows * sizeof *errors);
    double *y = errors + rows;
    double *normal_matrix = memset(y + rows, 0, (size_t)(rows * rows) * sizeof *normal_matrix);
    double *workspace = normal_matrix + rows * rows;
    for (int k = 0; k < problem->dof_count; k++) {
        problem->step[k] = 0;
        problem->clamped[k] = pt_ik_is_blocked(problem, k);
        if (!problem->clamped[k]) {
            add_outer_product(normal_matrix, &problem->jacobian[k * rows], rows, 1);
        }
    }
    do {
        if (damping == 0) {
            pt_solve_pseudo_inverse(normal_matrix, rows, MIN_EIGENVALUE, errors, y, workspace);
        } else if (!pt_solve_shifted(normal_matrix, rows, damping, errors, y, workspace)) {
            return;
        }
    } while (!compute_clamped_step(problem, y, normal_matrix, errors));
}

bool pt_ik_iterate_pinv(pt_ik_problem *problem)
{
    pt_ik_linearise(problem);
    find_least_squares_step(problem, 0);
    return pt_ik_backtrack(problem, 0);
}

bool pt_ik_iterate_dls(pt_ik_problem *problem)
{
    pt_ik_linearise(problem);
    find_least_squares_step(problem, FIXED_DAMPING);
    return pt_ik_backtrack(problem, 0);
}

bool pt_ik_iterate_adaptive(pt_ik_problem *problem)
{
    pt_ik_linearise(problem);
    for (int attempt = 0; attempt < MAX_DAMPING_ATTEMPTS; attempt++) {
        find_least_squares_step(problem, problem->damping * (problem->linearised_cost + 1e-8));
        if (pt_ik_try_step(problem, 1)) {
            problem->damping = fmax(problem->damping / 2, PT_IK_MIN_DAMPING);
            return true;
        }
        problem->damping *= 6;
        pt_ik_restore(problem, problem->linearised_joints);
    }
    return false;
}
