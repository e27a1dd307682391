/* Cyclic coordinate descent (Wang and Chen, 1991): from the tips to the base, each joint in turn does the
 * best that it can alone. */
#include <string.h>

#include "ik/degrees_of_freedom.h"
#include "ik/solvers.h"

/* Sums over the pairs of a present and a wanted vector that a link can bring together. */
typedef struct pull {
    pt_vec3 torque;  /* present x wanted */
    float agreement; /* present . wanted, less the parts along the axis */
} pull;

static void add_pair(pull *sum, pt_vec3 present, pt_vec3 wanted, pt_vec3 axis)
{
    sum->torque = pt_vec3_add(sum->torque, pt_vec3_cross(present, wanted));
    sum->agreement += pt_vec3_dot(present, wanted) - pt_vec3_dot(present, axis) * pt_vec3_dot(wanted, axis);
}

/* A rotation pulls as its three axes would. */
static pull gather_pull(const pt_ik_problem *model, int link, pt_vec3 axis)
{
    const pt_vec3 head = model->links[link].head;
    pull sum = {{0, 0, 0}, 0};
    for (int i = 0; i < model->term_count; i++) {
        const pt_ik_effector *term = &model->terms[i];
        if (!pt_ik_is_ancestor(model, link, term->link)) {
            continue;
        }
        if (!term->is_rotation) {
            add_pair(&sum, pt_vec3_sub(term->tip, head), pt_vec3_sub(term->wanted_position, head), axis);
            continue;
        }
        const pt_quat present = pt_quat_mul(model->links[term->link].frame, term->frame);
        for (int k = 0; k < 3; k++) {
            const pt_vec3 spoke = pt_vec3_scale(pt_vec3_axis(k), PT_IK_ROTATION_WEIGHT * sqrtf(0.5F));
            add_pair(&sum, pt_quat_rotate(present, spoke), pt_quat_rotate(term->wanted_rotation, spoke),
                     axis);
        }
    }
    return sum;
}

/* The best angle about a unit axis, of which a stiff joint takes a part. */
static double best_angle(const pt_ik_problem *model, int link, pt_vec3 axis)
{
    const pull sum = gather_pull(model, link, axis);
    const float torque = pt_vec3_dot(sum.torque, axis);
    const float ease = model->links[link].ease;
    if (fabsf(torque) + fabsf(sum.agreement) < 1e-7F) {
        return 0;
    }
    return pt_atan2((double)torque, (double)sum.agreement) * (double)(ease * ease);
}

static void turn_ball(pt_ik_problem *model, int link)
{
    const pt_vec3 torque = gather_pull(model, link, (pt_vec3){0, 0, 0}).torque;
    if (pt_vec3_length(torque) > 1e-7F) {
        const pt_vec3 axis = pt_vec3_normalize(torque);
        pt_ik_rotate_link(model, link, pt_quat_from_axis_angle(axis, best_angle(model, link, axis)));
    }
}

static void turn_limited(pt_ik_problem *model, int link)
{
    pt_ik_dof freedoms[3];
    for (int k = 0; k < pt_ik_list_dofs(model, link, freedoms); k++) {
        pt_ik_rotate_dof(model, &freedoms[k], best_angle(model, link, pt_vec3_normalize(freedoms[k].axis)));
    }
}

bool pt_ik_iterate_ccd(pt_ik_problem *model)
{
    const double before = model->cost;
    memcpy(model->anchor, model->joints, (size_t)model->link_count * sizeof *model->anchor);
    for (int link = model->link_count - 1; link >= 0; link--) {
        if (model->links[link].limits) {
            turn_limited(model, link);
        } else {
            turn_ball(model, link);
        }
    }
    if (model->cost < before) {
        return true;
    }
    pt_ik_restore(model, model->anchor);
    return false;
}
