#include "ik/linearisation.h"

#include <string.h>

#include "ik/degrees_of_freedom.h"

static const double MAX_STEP = 0.6; /* radians of any one DOF */
enum { MAX_HALVINGS = 16 };

/* The velocity field of a rotation about an axis in a scaled or sheared space. */
typedef struct distorted_rotation {
    pt_affine space, inverse;
    pt_vec3 axis; /* in `space` */
} distorted_rotation;

static pt_vec3 velocity_at(const distorted_rotation *field, pt_vec3 lever)
{
    const pt_vec3 local = pt_affine_direction(&field->inverse, lever);
    return pt_affine_direction(&field->space, pt_vec3_cross(field->axis, local));
}

/* An effector's rotation follows the X axis of its matrix, then the Y axis, as pt_affine_decompose does. */
static pt_vec3 angular_velocity(const distorted_rotation *field, pt_quat rotation)
{
    const pt_vec3 x = pt_quat_rotate(rotation, pt_vec3_axis(0));
    const pt_vec3 y = pt_quat_rotate(rotation, pt_vec3_axis(1));
    const pt_vec3 z = pt_quat_rotate(rotation, pt_vec3_axis(2));
    const pt_vec3 x_velocity = velocity_at(field, x);
    const pt_vec3 local = {pt_vec3_dot(z, velocity_at(field, y)), -pt_vec3_dot(z, x_velocity),
                           pt_vec3_dot(y, x_velocity)};
    return pt_quat_rotate(rotation, local);
}

static pt_vec3 affine_derivative(const pt_ik_problem *problem, const pt_ik_effector *effector,
                                 const pt_ik_dof *dof)
{
    const pt_ik_link *link = &problem->links[dof->link];
    const pt_affine *base = &problem->affine->links[dof->link].base_frame;
    distorted_rotation field = {
        .space = effector->is_rotation ? pt_affine_mul(&problem->affine->to_world, base) : *base,
        .axis = pt_quat_rotate(pt_quat_inverse(link->base_frame), dof->axis),
    };
    if (!pt_affine_invert(&field.space, &field.inverse)) {
        return (pt_vec3){0, 0, 0};
    }
    return effector->is_rotation
               ? pt_vec3_scale(angular_velocity(&field, effector->rotation), PT_IK_ROTATION_WEIGHT)
               : velocity_at(&field, pt_vec3_sub(effector->position, link->head));
}

static inline void set_derivative(pt_ik_problem *problem, int effector, int dof, pt_vec3 derivative)
{
    const double *errors = &problem->errors[3 * effector];
    double *entries = &problem->jacobian[dof * problem->row_count + 3 * effector];
    entries[0] = (double)derivative.x;
    entries[1] = (double)derivative.y;
    entries[2] = (double)derivative.z;
    problem->descent[dof] += entries[0] * errors[0] + entries[1] * errors[1] + entries[2] * errors[2];
}

static void fill_rigid_rows(pt_ik_problem *problem, int index)
{
    const pt_ik_effector *effector = &problem->effectors[index];
    for (int i = effector->link; i != PT_IK_NO_LINK; i = problem->links[i].parent) {
        const pt_ik_link *link = &problem->links[i];
        const pt_vec3 lever = pt_vec3_sub(effector->position, link->head);
        for (int k = link->first_dof; k < link->first_dof + link->dof_count; k++) {
            const pt_vec3 axis = problem->dofs[k].axis;
            set_derivative(problem, index, k,
                           effector->is_rotation ? pt_vec3_scale(axis, PT_IK_ROTATION_WEIGHT)
                                                 : pt_vec3_cross(axis, lever));
        }
    }
}

static void fill_affine_rows(pt_ik_problem *problem, int index)
{
    const pt_ik_effector *effector = &problem->effectors[index];
    for (int k = 0; k < problem->dof_count; k++) {
        if (pt_ik_is_ancestor(problem, problem->dofs[k].link, effector->link)) {
            set_derivative(problem, index, k, affine_derivative(problem, effector, &problem->dofs[k]));
        }
    }
}

/* The entries of a DOF that does not move an effector keep the zeros that they were allocated with. */
void pt_ik_linearise(pt_ik_problem *problem)
{
    int count = 0;
    for (int i = 0; i < problem->link_count; i++) {
        problem->links[i].first_dof = count;
        problem->links[i].dof_count = pt_ik_list_dofs(problem, i, &problem->dofs[count]);
        count += problem->links[i].dof_count;
    }
    problem->dof_count = count;
    memset(problem->descent, 0, (size_t)count * sizeof *problem->descent);
    for (int i = 0; i < problem->effector_count; i++) {
        if (problem->affine) {
            fill_affine_rows(problem, i);
        } else {
            fill_rigid_rows(problem, i);
        }
    }
    memcpy(problem->linearised_joints, problem->joints,
           (size_t)problem->link_count * sizeof *problem->linearised_joints);
    problem->linearised_cost = problem->cost;
}

bool pt_ik_try_step(pt_ik_problem *problem, double factor)
{
    for (int i = 0; i < problem->link_count; i++) {
        const pt_ik_link *link = &problem->links[i];
        problem->joints[i] =
            pt_ik_move_joint(link, &problem->linearised_joints[i], &problem->dofs[link->first_dof],
                             &problem->step[link->first_dof], link->dof_count, factor);
    }
    pt_ik_forward_kinematics(problem);
    return problem->cost < problem->linearised_cost;
}

bool pt_ik_backtrack(pt_ik_problem *problem, double armijo_factor)
{
    double longest = 0;
    double slope = 0;
    for (int k = 0; k < problem->dof_count; k++) {
        const pt_ik_dof *dof = &problem->dofs[k];
        longest = fmax(longest, fabs(problem->step[k]) * (double)problem->links[dof->link].mobility);
        slope += 2 * problem->descent[k] * fmin(fmax(problem->step[k], (double)dof->low), (double)dof->high);
    }
    double factor = longest > MAX_STEP ? MAX_STEP / longest : 1;
    for (int halving = 0; longest > 0 && halving < MAX_HALVINGS; halving++) {
        if (pt_ik_try_step(problem, factor) &&
            problem->linearised_cost - problem->cost >= armijo_factor * factor * slope) {
            return true;
        }
        factor /= 2;
    }
    pt_ik_restore(problem, problem->linearised_joints);
    return false;
}
