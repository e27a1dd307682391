/* Gradient descent with a backtracking line search, refined by Newton's method on the analytic Hessian. */
#include <string.h>

#include "ik/linear_algebra.h"
#include "ik/solvers.h"

/* Newton's step takes the cube of this in time, so longer chains keep to the gradient. */
enum { MOST_FREEDOMS = 300, MOST_SHIFTS = 24 };

/* The share of the promised fall that a step must deliver: Armijo's condition. */
static const double DEMAND = 1e-4;

static pt_vec3 errors_of(const pt_ik_problem *model, int term)
{
    const double *errors = &model->errors[3 * term];
    return (pt_vec3){(float)errors[0], (float)errors[1], (float)errors[2]};
}

/* What two freedoms add to the Hessian beyond J' J, where the turn of one carries the other. */
static float curvature(const pt_ik_problem *model, int term, const pt_ik_dof *carrier,
                       const pt_ik_dof *carried)
{
    const pt_vec3 a = carrier->axis;
    const pt_vec3 b = carried->axis;
    const pt_vec3 errors = errors_of(model, term);
    if (!model->terms[term].is_rotation) {
        const pt_vec3 lever = pt_vec3_sub(model->terms[term].tip, model->links[carried->link].head);
        return -pt_vec3_dot(errors, pt_vec3_cross(a, pt_vec3_cross(b, lever)));
    }
    /* From the derivative of a rotation's logarithm. */
    const double half = (double)(pt_vec3_length(errors) / PT_IK_ROTATION_WEIGHT) / 2;
    const float factor =
        half < 1e-3 ? 1.0F / 12 : (float)((1 - half * pt_cos(half) / pt_sin(half)) / (4 * half * half));
    const float across =
        pt_vec3_dot(errors, a) * pt_vec3_dot(errors, b) - pt_vec3_dot(errors, errors) * pt_vec3_dot(a, b);
    return factor * across - PT_IK_ROTATION_WEIGHT / 2 * pt_vec3_dot(errors, pt_vec3_cross(a, b));
}

/* A ball's freedoms act at once, as do a swing's, so neither carries the other. A twist comes after a swing.
 */
static bool act_together(const pt_ik_problem *model, const pt_ik_dof *first, const pt_ik_dof *second)
{
    return first->link == second->link && (!model->links[first->link].limits || second->direction.y == 0);
}

static double hessian_entry(const pt_ik_problem *model, int earlier, int later)
{
    const pt_ik_dof *first = &model->freedoms[earlier];
    const pt_ik_dof *second = &model->freedoms[later];
    double sum = 0;
    for (int row = 0; row < model->row_count; row++) {
        sum += model->jacobian[earlier * model->row_count + row] *
               model->jacobian[later * model->row_count + row];
    }
    for (int term = 0; pt_ik_is_ancestor(model, first->link, second->link) && term < model->term_count;
         term++) {
        if (pt_ik_is_ancestor(model, second->link, model->terms[term].link)) {
            const float carried = curvature(model, term, first, second);
            sum += (double)(act_together(model, first, second)
                                ? (carried + curvature(model, term, second, first)) / 2
                                : carried);
        }
    }
    return sum;
}

void pt_ik_fill_hessian(const pt_ik_problem *model, double *hessian)
{
    for (int later = 0; later < model->freedom_count; later++) {
        for (int earlier = 0; earlier <= later; earlier++) {
            hessian[later * model->freedom_count + earlier] = hessian_entry(model, earlier, later);
        }
    }
}

/* A blocked freedom gets the equation "step = 0". */
static void leave_out_blocked(const pt_ik_problem *model, double *hessian, double *right)
{
    const int size = model->freedom_count;
    for (int k = 0; k < size; k++) {
        const bool blocked = pt_ik_is_blocked(model, k);
        right[k] = blocked ? 0 : model->descent[k];
        for (int other = 0; blocked && other < size; other++) {
            hessian[pt_max(k, other) * size + pt_min(k, other)] = k == other;
        }
    }
}

/* Away from a minimum the Hessian is indefinite, and on a chain with freedoms to spare it is singular at one,
 * so its diagonal is raised until the step leads downhill. */
bool pt_ik_iterate_hessian(pt_ik_problem *model)
{
    pt_ik_linearise(model);
    const int size = model->freedom_count;
    if (!model->hessian && size <= MOST_FREEDOMS) {
        model->hessian = pt_arena_allocate(model->arena, (2 * size + 1) * size, sizeof(double));
    }
    if (!model->hessian) {
        return false;
    }
    double *factor = model->hessian + size * size;
    double *right = factor + size * size;
    pt_ik_fill_hessian(model, model->hessian);
    leave_out_blocked(model, model->hessian, right);
    double slope = 0;
    for (int k = 0; k < size; k++) {
        slope += right[k] * right[k];
    }
    double shift = sqrt(slope) + 1e-7;
    for (int attempt = 0; attempt < MOST_SHIFTS; attempt++) {
        /* Twice a shift that suffices keeps the step short in the directions that were nearly flat. */
        if (pt_solve_shifted(model->hessian, size, shift, right, model->step, factor) &&
            pt_solve_shifted(model->hessian, size, 2 * shift, right, model->step, factor)) {
            return pt_ik_backtrack(model, DEMAND);
        }
        shift *= 3;
    }
    return false;
}

static bool descend_gradient(pt_ik_problem *model)
{
    pt_ik_linearise(model);
    for (int k = 0; k < model->freedom_count; k++) {
        model->step[k] = pt_ik_is_blocked(model, k) ? 0 : 2 * model->descent[k];
    }
    return pt_ik_backtrack(model, 0.1);
}

bool pt_ik_iterate_newton(pt_ik_problem *model)
{
    const bool descended = descend_gradient(model);
    const bool refined = !pt_ik_solved(model) && pt_ik_iterate_hessian(model);
    return descended || refined;
}
