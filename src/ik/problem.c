#include "ik/problem.h"

#include <string.h>

static void update_links(pt_ik_problem *problem)
{
    for (int i = 0; i < problem->link_count; i++) {
        pt_ik_link *link = &problem->links[i];
        if (link->parent == PT_IK_NO_LINK) {
            link->head = link->offset;
            link->base_frame = link->rest;
        } else {
            const pt_ik_link *parent = &problem->links[link->parent];
            link->head = pt_vec3_add(parent->head, pt_quat_rotate(parent->frame, link->offset));
            link->base_frame = pt_quat_mul(parent->frame, link->rest);
        }
        link->frame = pt_quat_mul(link->base_frame, problem->joints[i].rotation);
    }
}

static void update_affine_links(pt_ik_problem *problem)
{
    pt_ik_affine_link *links = problem->affine->links;
    for (int i = 0; i < problem->link_count; i++) {
        const int parent = problem->links[i].parent;
        const pt_affine joint =
            pt_affine_from_transform(&(pt_transform){{0, 0, 0}, problem->joints[i].rotation, {1, 1, 1}});
        links[i].base_frame =
            parent == PT_IK_NO_LINK ? links[i].rest : pt_affine_mul(&links[parent].frame, &links[i].rest);
        links[i].frame = pt_affine_mul(&links[i].base_frame, &joint);
        problem->links[i].head = links[i].frame.origin;
    }
}

static void update_effector(const pt_ik_problem *problem, int index)
{
    pt_ik_effector *effector = &problem->effectors[index];
    const pt_ik_link *link = &problem->links[effector->link];
    const pt_ik_affine_tree *affine = problem->affine;
    if (affine) {
        const pt_affine frame =
            pt_affine_mul(&affine->links[effector->link].frame, &affine->effectors[index]);
        const pt_affine world = pt_affine_mul(&affine->to_world, &frame);
        effector->position = frame.origin;
        effector->rotation = effector->is_rotation ? pt_affine_decompose(&world).rotation : PT_QUAT_IDENTITY;
    } else if (effector->is_rotation) {
        effector->rotation = pt_quat_mul(link->frame, effector->local_rotation);
    } else {
        effector->position = pt_vec3_add(link->head, pt_quat_rotate(link->frame, effector->local_position));
    }
}

static void measure_errors(const pt_ik_effector *effector, double *errors)
{
    if (effector->is_rotation) {
        const pt_vec3 error = pt_quat_to_rotation_vector(
            pt_quat_mul(effector->target_rotation, pt_quat_inverse(effector->rotation)));
        errors[0] = (double)(error.x * PT_IK_ROTATION_WEIGHT);
        errors[1] = (double)(error.y * PT_IK_ROTATION_WEIGHT);
        errors[2] = (double)(error.z * PT_IK_ROTATION_WEIGHT);
        return;
    }
    errors[0] = (double)effector->target_position.x - (double)effector->position.x;
    errors[1] = (double)effector->target_position.y - (double)effector->position.y;
    errors[2] = (double)effector->target_position.z - (double)effector->position.z;
}

void pt_ik_forward_kinematics(pt_ik_problem *problem)
{
    update_links(problem);
    if (problem->affine) {
        update_affine_links(problem);
    }
    for (int i = 0; i < problem->effector_count; i++) {
        update_effector(problem, i);
        measure_errors(&problem->effectors[i], &problem->errors[3 * i]);
    }
    double cost = 0;
    for (int row = 0; row < problem->row_count; row++) {
        cost += problem->errors[row] * problem->errors[row];
    }
    problem->cost = cost;
}

void pt_ik_restore(pt_ik_problem *problem, const pt_ik_joint *joints)
{
    memcpy(problem->joints, joints, (size_t)problem->link_count * sizeof *problem->joints);
    pt_ik_forward_kinematics(problem);
}
