/* Cyclic coordinate descent (Wang and Chen, 1991): from the effectors to the base, each joint takes the
 * rotation that lowers the cost most while the other joints stand still. */
#include <string.h>

#include "ik/degrees_of_freedom.h"
#include "ik/solvers.h"

/* Sums over the pairs of a present and a wanted vector that a link's rotation can align. */
typedef struct alignment {
    pt_vec3 cross_sum; /* present x wanted */
    float dot_sum;     /* present . wanted, without the components along the axis */
} alignment;

static void add_pair(alignment *sum, pt_vec3 present, pt_vec3 wanted, pt_vec3 axis)
{
    sum->cross_sum = pt_vec3_add(sum->cross_sum, pt_vec3_cross(present, wanted));
    sum->dot_sum += pt_vec3_dot(present, wanted) - pt_vec3_dot(present, axis) * pt_vec3_dot(wanted, axis);
}

/* A rotation effector counts as three levers along its axes. */
static alignment measure_alignment(const pt_ik_problem *problem, int link, pt_vec3 axis)
{
    const pt_vec3 head = problem->links[link].head;
    alignment sum = {{0, 0, 0}, 0};
    for (int i = 0; i < problem->effector_count; i++) {
        const pt_ik_effector *effector = &problem->effectors[i];
        if (!pt_ik_is_ancestor(problem, link, effector->link)) {
            continue;
        }
        if (!effector->is_rotation) {
            add_pair(&sum, pt_vec3_sub(effector->position, head),
                     pt_vec3_sub(effector->target_position, head), axis);
            continue;
        }

        for (int k = 0; k < 3; k++) {
            const pt_vec3 lever = pt_vec3_scale(pt_vec3_axis(k), PT_IK_ROTATION_WEIGHT * sqrtf(0.5F));
            add_pair(&sum, pt_quat_rotate(effector->rotation, lever),
                     pt_quat_rotate(effector->target_rotation, lever), axis);
        }
    }
    return sum;
}

/* The best angle about a unit axis. A stiff joint takes only part of that angle. */
static double best_angle(const pt_ik_problem *problem, int link, pt_vec3 axis)
{
    const alignment sum = measure_alignment(problem, link, axis);
    const float cross_sum = pt_vec3_dot(sum.cross_sum, axis);
    const float mobility = problem->links[link].mobility;
    if (fabsf(cross_sum) + fabsf(sum.dot_sum) < 1e-7F) {
        return 0;
    }
    return pt_atan2((double)cross_sum, (double)sum.dot_sum) * (double)(mobility * mobility);
}

static void rotate_free_link(pt_ik_problem *problem, int link)
{
    const pt_vec3 cross_sum = measure_alignment(problem, link, (pt_vec3){0, 0, 0}).cross_sum;
    if (pt_vec3_length(cross_sum) > 1e-7F) {
        const pt_vec3 axis = pt_vec3_normalize(cross_sum);
        pt_ik_rotate_link(problem, link, pt_quat_from_axis_angle(axis, best_angle(problem, link, axis)));
    }
}

static void rotate_limited_link(pt_ik_problem *problem, int link)
{
    pt_ik_dof dofs[3];
    for (int k = 0; k < pt_ik_list_dofs(problem, link, dofs); k++) {
        pt_ik_rotate_dof(problem, &dofs[k], best_angle(problem, link, pt_vec3_normalize(dofs[k].axis)));
    }
}

bool pt_ik_iterate_ccd(pt_ik_problem *problem)
{
    const double before = problem->cost;
    memcpy(problem->linearised_joints, problem->joints,
           (size_t)problem->link_count * sizeof *problem->linearised_joints);
    for (int link = problem->link_count - 1; link >= 0; link--) {
        if (problem->links[link].limits) {
            rotate_limited_link(problem, link);
        } else {
            rotate_free_link(problem, link);
        }
    }
    if (problem->cost < before) {
        return true;
    }
    pt_ik_restore(problem, problem->linearised_joints);

    /* The best angles are those of rigid links, and can lead uphill under a non-uniform scale. */
    return problem->affine && pt_ik_iterate_transpose(problem);
}
