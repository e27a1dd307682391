/* Forward kinematics, the errors, and their Jacobian. */
#include "ik/problem.h"

#include <string.h>

#include "ik/degrees_of_freedom.h"

static void place_links(pt_ik_problem *model)
{
    for (int i = 0; i < model->link_count; i++) {
        pt_ik_link *link = &model->links[i];
        if (link->parent == PT_IK_NO_LINK) {
            link->head = link->offset;
            link->socket = link->rest;
        } else {
            const pt_ik_link *parent = &model->links[link->parent];
            link->head = pt_vec3_add(parent->head, pt_quat_rotate(parent->frame, link->offset));
            link->socket = pt_quat_mul(parent->frame, link->rest);
        }
        link->frame = pt_quat_mul(link->socket, model->joints[i].turn);
    }
}

static void measure_term(pt_ik_effector *term, const pt_ik_link *link, double *errors)
{
    if (term->is_rotation) {
        const pt_quat present = pt_quat_mul(link->frame, term->frame);
        const pt_vec3 turn =
            pt_quat_to_rotation_vector(pt_quat_mul(term->wanted_rotation, pt_quat_inverse(present)));
        errors[0] = (double)(turn.x * PT_IK_ROTATION_WEIGHT);
        errors[1] = (double)(turn.y * PT_IK_ROTATION_WEIGHT);
        errors[2] = (double)(turn.z * PT_IK_ROTATION_WEIGHT);
        return;
    }
    term->tip = pt_vec3_add(link->head, pt_quat_rotate(link->frame, term->point));
    errors[0] = (double)term->wanted_position.x - (double)term->tip.x;
    errors[1] = (double)term->wanted_position.y - (double)term->tip.y;
    errors[2] = (double)term->wanted_position.z - (double)term->tip.z;
}

void pt_ik_forward_kinematics(pt_ik_problem *model)
{
    place_links(model);
    for (int i = 0; i < model->term_count; i++) {
        measure_term(&model->terms[i], &model->links[model->terms[i].link], &model->errors[3 * i]);
    }
    double cost = 0;
    for (int row = 0; row < model->row_count; row++) {
        cost += model->errors[row] * model->errors[row];
    }
    model->cost = cost;
}

static void fill_rows(pt_ik_problem *model, int term_index)
{
    const pt_ik_effector *term = &model->terms[term_index];
    const double *errors = &model->errors[3 * term_index];
    for (int i = term->link; i != PT_IK_NO_LINK; i = model->links[i].parent) {
        const pt_ik_link *link = &model->links[i];
        const pt_vec3 lever = pt_vec3_sub(term->tip, link->head);
        for (int k = link->first_freedom; k < link->first_freedom + link->freedom_count; k++) {
            const pt_vec3 axis = model->freedoms[k].axis;
            const pt_vec3 rate =
                term->is_rotation ? pt_vec3_scale(axis, PT_IK_ROTATION_WEIGHT) : pt_vec3_cross(axis, lever);
            double *entries = &model->jacobian[k * model->row_count + 3 * term_index];
            entries[0] = (double)rate.x;
            entries[1] = (double)rate.y;
            entries[2] = (double)rate.z;
            model->descent[k] += entries[0] * errors[0] + entries[1] * errors[1] + entries[2] * errors[2];
        }
    }
}

/* A freedom that does not move a term keeps the zeros that its entries were made with. */
void pt_ik_linearise(pt_ik_problem *model)
{
    int count = 0;
    for (int i = 0; i < model->link_count; i++) {
        model->links[i].first_freedom = count;
        model->links[i].freedom_count = pt_ik_list_dofs(model, i, &model->freedoms[count]);
        count += model->links[i].freedom_count;
    }
    model->freedom_count = count;
    memset(model->descent, 0, (size_t)count * sizeof *model->descent);
    for (int i = 0; i < model->term_count; i++) {
        fill_rows(model, i);
    }
    memcpy(model->anchor, model->joints, (size_t)model->link_count * sizeof *model->anchor);
    model->anchor_cost = model->cost;
}

bool pt_ik_try_step(pt_ik_problem *model, double share)
{
    for (int i = 0; i < model->link_count; i++) {
        const pt_ik_link *link = &model->links[i];
        model->joints[i] = pt_ik_move_joint(link, &model->anchor[i], &model->freedoms[link->first_freedom],
                                            &model->step[link->first_freedom], link->freedom_count, share);
    }
    pt_ik_forward_kinematics(model);
    return model->cost < model->anchor_cost;
}

void pt_ik_restore(pt_ik_problem *model, const pt_ik_joint *joints)
{
    memcpy(model->joints, joints, (size_t)model->link_count * sizeof *model->joints);
    pt_ik_forward_kinematics(model);
}
