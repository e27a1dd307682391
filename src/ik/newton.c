/* Gradient descent with a backtracking line search, refined by Newton's method on the analytic Hessian. */
#include <string.h>

#include "ik/linear_algebra.h"
#include "ik/solvers.h"

/* Newton's step takes time in the cube of the DOF count, so chains with more DOFs use the gradient alone. */
enum { MAX_DOFS = 300, MAX_SHIFTS = 24 };

/* The fraction of the predicted decrease that a step must achieve (Armijo's condition). */
static const double ARMIJO_FACTOR = 1e-4;

static pt_vec3 errors_of(const pt_ik_problem *problem, int effector)
{
    const double *errors = &problem->errors[3 * effector];
    return (pt_vec3){(float)errors[0], (float)errors[1], (float)errors[2]};
}

/* What two DOFs add to the Hessian beyond J' J, where the outer DOF's rotation carries the inner DOF's axis.
 */
static float curvature(const pt_ik_problem *problem, int effector, const pt_ik_dof *outer,
                       const pt_ik_dof *inner)
{
    const pt_vec3 a = outer->axis;
    const pt_vec3 b = inner->axis;
    const pt_vec3 errors = errors_of(problem, effector);
    if (!problem->effectors[effector].is_rotation) {
        const pt_vec3 lever =
            pt_vec3_sub(problem->effectors[effector].position, problem->links[inner->link].head);
        return -pt_vec3_dot(errors, pt_vec3_cross(a, pt_vec3_cross(b, lever)));
    }
    /* From the derivative of a rotation's logarithm. */
    const double half = (double)(pt_vec3_length(errors) / PT_IK_ROTATION_WEIGHT) / 2;
    const float coefficient =
        half < 1e-3 ? 1.0F / 12 : (float)((1 - half * pt_cos(half) / pt_sin(half)) / (4 * half * half));
    const float across =
        pt_vec3_dot(errors, a) * pt_vec3_dot(errors, b) - pt_vec3_dot(errors, errors) * pt_vec3_dot(a, b);
    return coefficient * across - PT_IK_ROTATION_WEIGHT / 2 * pt_vec3_dot(errors, pt_vec3_cross(a, b));
}

/* The DOFs of a ball joint or of a swing act at once, so neither carries the other. A twist comes after a
 * swing. */
static bool are_simultaneous(const pt_ik_problem *problem, const pt_ik_dof *first, const pt_ik_dof *second)
{
    return first->link == second->link && (!problem->links[first->link].limits || second->direction.y == 0);
}

static double hessian_entry(const pt_ik_problem *problem, int earlier, int later)
{
    const pt_ik_dof *first = &problem->dofs[earlier];
    const pt_ik_dof *second = &problem->dofs[later];
    double sum = 0;
    for (int row = 0; row < problem->row_count; row++) {
        sum += problem->jacobian[earlier * problem->row_count + row] *
               problem->jacobian[later * problem->row_count + row];
    }
    for (int effector = 0;
         pt_ik_is_ancestor(problem, first->link, second->link) && effector < problem->effector_count;
         effector++) {
        if (pt_ik_is_ancestor(problem, second->link, problem->effectors[effector].link)) {
            const float inner = curvature(problem, effector, first, second);
            sum += (double)(are_simultaneous(problem, first, second)
                                ? (inner + curvature(problem, effector, second, first)) / 2
                                : inner);
        }
    }
    return sum;
}

void pt_ik_fill_hessian(const pt_ik_problem *problem, double *hessian)
{
    for (int later = 0; later < problem->dof_count; later++) {
        for (int earlier = 0; earlier <= later; earlier++) {
            hessian[later * problem->dof_count + earlier] = hessian_entry(problem, earlier, later);
        }
    }
}

/* A blocked DOF gets the equation "step = 0". */
static void exclude_blocked_dofs(const pt_ik_problem *problem, double *hessian, double *right)
{
    const int size = problem->dof_count;
    for (int k = 0; k < size; k++) {
        const bool blocked = pt_ik_is_blocked(problem, k);
        right[k] = blocked ? 0 : problem->descent[k];
        for (int other = 0; blocked && other < size; other++) {
            hessian[pt_max(k, other) * size + pt_min(k, other)] = k == other;
        }
    }
}

/* The Hessian is indefinite away from a minimum, and singular at a minimum of a redundant chain, so its
 * diagonal is raised until the step leads downhill. */
bool pt_ik_iterate_hessian(pt_ik_problem *problem)
{
    pt_ik_linearise(problem);
    const int size = problem->dof_count;
    if (!problem->hessian && size <= MAX_DOFS) {
        problem->hessian = pt_arena_allocate(problem->arena, (2 * size + 1) * size, sizeof(double));
    }
    if (!problem->hessian) {
        return false;
    }
    double *factorisation = problem->hessian + size * size;
    double *right = factorisation + size * size;
    pt_ik_fill_hessian(problem, problem->hessian);
    exclude_blocked_dofs(problem, problem->hessian, right);
    double slope = 0;
    for (int k = 0; k < size; k++) {
        slope += right[k] * right[k];
    }
    double shift = sqrt(slope) + 1e-7;
    for (int attempt = 0; attempt < MAX_SHIFTS; attempt++) {
        /* Doubling a sufficient shift keeps the step short in the directions that were nearly flat. */
        if (pt_solve_shifted(problem->hessian, size, shift, right, problem->step, factorisation) &&
            pt_solve_shifted(problem->hessian, size, 2 * shift, right, problem->step, factorisation)) {
            return pt_ik_backtrack(problem, ARMIJO_FACTOR);
        }
        shift *= 3;
    }
    return false;
}

static bool descend_gradient(pt_ik_problem *problem)
{
    pt_ik_linearise(problem);
    for (int k = 0; k < problem->dof_count; k++) {
        problem->step[k] = pt_ik_is_blocked(problem, k) ? 0 : 2 * problem->descent[k];
    }
    return pt_ik_backtrack(problem, 0.1);
}

bool pt_ik_iterate_newton(pt_ik_problem *problem)
{
    const bool descended = descend_gradient(problem);
    const bool refined = !pt_ik_solved(problem) && pt_ik_iterate_hessian(problem);
    return descended || refined;
}
