#include "ik/two_bone.h"

#include "ik/degrees_of_freedom.h"

/* Radians. A limb that is bent less has no side of its own, and takes its natural one. */
static const double NEARLY_STRAIGHT = 0.2;

typedef struct limb {
    pt_vec3 upper, lower;
    float wanted_dot; /* upper . lower, when the tip is as far from the top as the target is */
    pt_vec3 natural;  /* the axis of the natural bend */
} limb;

static limb measure_limb(const pt_ik_problem *model, int middle, const pt_ik_effector *term)
{
    const pt_ik_link *link = &model->links[middle];
    const pt_vec3 top = model->links[link->parent].head;
    const pt_vec3 upper = pt_vec3_sub(link->head, top);
    const pt_vec3 lower = pt_vec3_sub(term->tip, link->head);
    const pt_vec3 span = pt_vec3_sub(term->wanted_position, top);
    const float wanted_dot =
        (pt_vec3_dot(span, span) - pt_vec3_dot(upper, upper) - pt_vec3_dot(lower, lower)) / 2;
    return (limb){upper, lower, wanted_dot, pt_quat_rotate(link->frame, link->fold_axis)};
}

static bool must_fold(const limb *bones)
{
    return bones->wanted_dot < pt_vec3_dot(bones->upper, bones->lower);
}

/* Seen along a unit axis: the signed angle from the upper bone to the lower, and the size that it needs. */
typedef struct bend {
    double present, wanted;
} bend;

static bend bend_about(const limb *bones, pt_vec3 axis)
{
    const pt_vec3 upper = pt_vec3_reject(bones->upper, axis);
    const pt_vec3 lower = pt_vec3_reject(bones->lower, axis);
    const float lengths = pt_vec3_length(upper) * pt_vec3_length(lower);
    if (lengths < 1e-6F) {
        return (bend){0, 0};
    }
    const float along = pt_vec3_dot(bones->upper, axis) * pt_vec3_dot(bones->lower, axis);
    return (bend){
        pt_atan2((double)pt_vec3_dot(axis, pt_vec3_cross(upper, lower)), (double)pt_vec3_dot(upper, lower)),
        pt_acos((double)((bones->wanted_dot - along) / lengths)),
    };
}

static double whole_bend(const limb *bones)
{
    const float sine = pt_vec3_length(pt_vec3_cross(bones->upper, bones->lower));
    return pt_atan2((double)sine, (double)pt_vec3_dot(bones->upper, bones->lower));
}

static void fold_ball(pt_ik_problem *model, const pt_ik_effector *term)
{
    const limb bones = measure_limb(model, 1, term);
    const double angle = whole_bend(&bones);
    const bool natural =
        (angle < NEARLY_STRAIGHT && must_fold(&bones)) || angle < 1e-5 || angle > PT_PI - 1e-4;
    const pt_vec3 axis = natural ? bones.natural : pt_vec3_normalize(pt_vec3_cross(bones.upper, bones.lower));
    const bend found = bend_about(&bones, axis);
    pt_ik_rotate_link(model, 1, pt_quat_from_axis_angle(axis, found.wanted - found.present));
}

/* How far an angle lies outside what a freedom's limits leave. */
static double overshoot(const pt_ik_problem *model, const pt_ik_dof *freedom, double angle)
{
    const float ease = model->links[freedom->link].ease;
    const double low = pt_quarter_tangent_angle(freedom->low * ease / 4);
    const double high = pt_quarter_tangent_angle(freedom->high * ease / 4);
    return fmax(fmax(low - angle, angle - high), 0);
}

/* The turn that brings a bend of at most `most`: on the side that the hinge is on, unless its limits prefer
 * the other. */
static double turn_of_hinge(const pt_ik_problem *model, const pt_ik_dof *hinge, const limb *bones,
                            double most)
{
    const pt_vec3 axis = pt_vec3_normalize(hinge->axis);
    const bend found = bend_about(bones, axis);
    const bool straight = fabs(found.present) < NEARLY_STRAIGHT && must_fold(bones);
    const double side = copysign(1, straight ? (double)pt_vec3_dot(axis, bones->natural) : found.present);
    const double near = side * fmin(found.wanted, most) - found.present;
    const double far = -side * fmin(found.wanted, most) - found.present;
    const bool crosses = fabs(found.present) < NEARLY_STRAIGHT &&
                         overshoot(model, hinge, far) + 1e-4 < overshoot(model, hinge, near);
    return crosses ? far : near;
}

pt_two_bone_kind pt_ik_two_bone_kind(const pt_ik_problem *model)
{
    const pt_ik_link *links = model->links;
    const pt_ik_effector *term = &model->terms[0];
    if (model->link_count != 2 || model->term_count != 1 || term->is_rotation || term->link != 1 ||
        links[1].parent != 0) {
        return PT_TWO_BONE_NONE;
    }
    return links[0].limits || (links[1].limits && !pt_limits_are_hinge(links[1].limits))
               ? PT_TWO_BONE_APPROXIMATE
               : PT_TWO_BONE_EXACT;
}

void pt_ik_solve_two_bone(pt_ik_problem *model)
{
    const pt_ik_link *links = model->links;
    const pt_ik_effector *term = &model->terms[0];
    pt_ik_dof freedoms[3];
    if (!links[1].limits || !pt_limits_are_hinge(links[1].limits)) {
        /* The natural axis may not be square to both bones; the plane that it gives them is. */
        fold_ball(model, term);
        fold_ball(model, term);
    } else if (pt_ik_list_dofs(model, 1, freedoms) == 1) {
        const limb bones = measure_limb(model, 1, term);
        pt_ik_rotate_dof(model, &freedoms[0], turn_of_hinge(model, &freedoms[0], &bones, PT_PI));
    }
    const pt_vec3 present = pt_vec3_sub(term->tip, links[0].head);
    const pt_vec3 wanted = pt_vec3_sub(term->wanted_position, links[0].head);
    if (pt_minf(pt_vec3_length(present), pt_vec3_length(wanted)) > 1e-5F) {
        pt_ik_rotate_link(model, 0, pt_quat_from_to(present, wanted));
    }
}

static void start_fold(pt_ik_problem *model, int middle, const pt_ik_effector *term)
{
    const limb bones = measure_limb(model, middle, term);
    model->links[middle].was_straight = whole_bend(&bones) < NEARLY_STRAIGHT;
    if (!must_fold(&bones) || !model->links[middle].was_straight) {
        return;
    }
    const int top = model->links[middle].parent;
    pt_ik_dof freedoms[3];
    if (!model->links[middle].limits) {
        const bend found = bend_about(&bones, bones.natural);
        const double angle = fmin(found.wanted, NEARLY_STRAIGHT) - found.present;
        pt_ik_rotate_link(model, middle, pt_quat_from_axis_angle(bones.natural, angle));
    } else if (pt_ik_list_dofs(model, middle, freedoms) > 0) {
        pt_ik_rotate_dof(model, &freedoms[0], turn_of_hinge(model, &freedoms[0], &bones, NEARLY_STRAIGHT));
    }
    /* With the tip back on its line, the elbow stands out, and no solver is tempted to straighten it again.
     */
    if (!model->links[top].limits) {
        const pt_vec3 folded = pt_vec3_sub(term->tip, model->links[top].head);
        pt_ik_rotate_link(model, top, pt_quat_from_to(folded, pt_vec3_add(bones.upper, bones.lower)));
    }
}

void pt_ik_prebend_limbs(pt_ik_problem *model)
{
    for (int i = 0; i < model->term_count; i++) {
        const pt_ik_effector *term = &model->terms[i];
        for (int link = term->link; !term->is_rotation && link != PT_IK_NO_LINK;
             link = model->links[link].parent) {
            if (model->links[link].folds && model->links[link].parent != PT_IK_NO_LINK) {
                start_fold(model, link, term);
            }
        }
    }
}

/* The mirror image of a limb in the line between its ends has the same tip. */
static bool mend_fold(pt_ik_problem *model, int middle, const pt_ik_effector *term)
{
    const limb bones = measure_limb(model, middle, term);
    const pt_vec3 normal = pt_vec3_normalize(pt_vec3_cross(bones.upper, bones.lower));
    if (whole_bend(&bones) < NEARLY_STRAIGHT || pt_vec3_dot(normal, bones.natural) > -0.5F) {
        return false;
    }
    const int top = model->links[middle].parent;
    pt_ik_rotate_link(model, middle, pt_quat_from_axis_angle(normal, -2 * whole_bend(&bones)));
    pt_ik_rotate_link(model, top,
                      pt_quat_from_to(pt_vec3_sub(term->tip, model->links[top].head),
                                      pt_vec3_add(bones.upper, bones.lower)));
    return true;
}

bool pt_ik_flip_reversed_limbs(pt_ik_problem *model)
{
    bool mended = false;
    for (int i = 0; i < model->term_count; i++) {
        const pt_ik_effector *term = &model->terms[i];
        for (int link = term->link; !term->is_rotation && link != PT_IK_NO_LINK;
             link = model->links[link].parent) {
            mended |=
                model->links[link].was_straight && !model->links[link].limits && mend_fold(model, link, term);
        }
    }
    return mended;
}
