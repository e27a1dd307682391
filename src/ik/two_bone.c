#include "ik/two_bone.h"

#include "ik/degrees_of_freedom.h"

typedef struct limb {
    pt_vec3 upper, lower;
    float wanted_dot; /* upper . lower, when the effector is as far from the top joint as the target is */
    pt_vec3 natural;  /* the axis of the preferred bend */
} limb;

static limb measure_limb(const pt_ik_problem *problem, int middle, const pt_ik_effector *effector)
{
    const pt_ik_link *link = &problem->links[middle];
    const pt_vec3 top = problem->links[link->parent].head;
    const pt_vec3 upper = pt_vec3_sub(link->head, top);
    const pt_vec3 lower = pt_vec3_sub(effector->position, link->head);
    const pt_vec3 span = pt_vec3_sub(effector->target_position, top);
    const float wanted_dot =
        (pt_vec3_dot(span, span) - pt_vec3_dot(upper, upper) - pt_vec3_dot(lower, lower)) / 2;
    return (limb){upper, lower, wanted_dot, pt_quat_rotate(link->frame, link->bend_axis)};
}

static bool must_bend(const limb *bones)
{
    return bones->wanted_dot < pt_vec3_dot(bones->upper, bones->lower);
}

/* Seen along a unit axis: the signed angle from the upper bone to the lower, and the unsigned angle that
 * reaches the target. */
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

static double total_bend(const limb *bones)
{
    const float sine = pt_vec3_length(pt_vec3_cross(bones->upper, bones->lower));
    return pt_atan2((double)sine, (double)pt_vec3_dot(bones->upper, bones->lower));
}

static void bend_ball_joint(pt_ik_problem *problem, const pt_ik_effector *effector)
{
    const limb bones = measure_limb(problem, 1, effector);
    const double angle = total_bend(&bones);
    const bool natural =
        (angle < PT_IK_NEARLY_STRAIGHT && must_bend(&bones)) || angle < 1e-5 || angle > PT_PI - 1e-4;
    const pt_vec3 axis = natural ? bones.natural : pt_vec3_normalize(pt_vec3_cross(bones.upper, bones.lower));
    const bend found = bend_about(&bones, axis);
    pt_ik_rotate_link(problem, 1, pt_quat_from_axis_angle(axis, found.wanted - found.present));
}

/* How far an angle lies outside the range that a DOF's limits leave. */
static double overshoot(const pt_ik_problem *problem, const pt_ik_dof *dof, double angle)
{
    const float mobility = problem->links[dof->link].mobility;
    const double low = pt_quarter_tangent_angle(dof->low * mobility / 4);
    const double high = pt_quarter_tangent_angle(dof->high * mobility / 4);
    return fmax(fmax(low - angle, angle - high), 0);
}

/* The angle that brings a hinge to the wanted bend, but no more than `max_bend`: on the side that the hinge
 * is on, unless its limits prefer the other side. */
static double hinge_angle(const pt_ik_problem *problem, const pt_ik_dof *hinge, const limb *bones,
                          double max_bend)
{
    const pt_vec3 axis = pt_vec3_normalize(hinge->axis);
    const bend found = bend_about(bones, axis);
    const bool straight = fabs(found.present) < PT_IK_NEARLY_STRAIGHT && must_bend(bones);
    const double side = copysign(1, straight ? (double)pt_vec3_dot(axis, bones->natural) : found.present);
    const double near = side * fmin(found.wanted, max_bend) - found.present;
    const double far = -side * fmin(found.wanted, max_bend) - found.present;
    const bool crosses = fabs(found.present) < PT_IK_NEARLY_STRAIGHT &&
                         overshoot(problem, hinge, far) + 1e-4 < overshoot(problem, hinge, near);
    return crosses ? far : near;
}

pt_two_bone_kind pt_ik_two_bone_kind(const pt_ik_problem *problem)
{
    const pt_ik_link *links = problem->links;
    const pt_ik_effector *effector = &problem->effectors[0];
    if (problem->link_count != 2 || problem->effector_count != 1 || effector->is_rotation ||
        effector->link != 1 || links[1].parent != 0) {
        return PT_TWO_BONE_NONE;
    }
    return links[0].limits || (links[1].limits && !pt_limits_are_hinge(links[1].limits))
               ? PT_TWO_BONE_APPROXIMATE
               : PT_TWO_BONE_EXACT;
}

void pt_ik_solve_two_bone(pt_ik_problem *problem)
{
    const pt_ik_link *links = problem->links;
    const pt_ik_effector *effector = &problem->effectors[0];
    pt_ik_dof dofs[3];
    if (!links[1].limits || !pt_limits_are_hinge(links[1].limits)) {
        /* The preferred axis may not be perpendicular to both bones; the normal of the plane that the first
         * bend gives them is. */
        bend_ball_joint(problem, effector);
        bend_ball_joint(problem, effector);
    } else if (pt_ik_list_dofs(problem, 1, dofs) == 1) {
        const limb bones = measure_limb(problem, 1, effector);
        pt_ik_rotate_dof(problem, &dofs[0], hinge_angle(problem, &dofs[0], &bones, PT_PI));
    }
    const pt_vec3 present = pt_vec3_sub(effector->position, links[0].head);
    const pt_vec3 wanted = pt_vec3_sub(effector->target_position, links[0].head);
    if (pt_minf(pt_vec3_length(present), pt_vec3_length(wanted)) > 1e-5F) {
        pt_ik_rotate_link(problem, 0, pt_quat_from_to(present, wanted));
    }
}

static void prebend_limb(pt_ik_problem *problem, int middle, const pt_ik_effector *effector)
{
    const limb bones = measure_limb(problem, middle, effector);
    problem->links[middle].was_straight = total_bend(&bones) < PT_IK_NEARLY_STRAIGHT;
    if (!must_bend(&bones) || !problem->links[middle].was_straight) {
        return;
    }
    const int top = problem->links[middle].parent;
    pt_ik_dof dofs[3];
    if (!problem->links[middle].limits) {
        const bend found = bend_about(&bones, bones.natural);
        const double angle = fmin(found.wanted, PT_IK_NEARLY_STRAIGHT) - found.present;
        pt_ik_rotate_link(problem, middle, pt_quat_from_axis_angle(bones.natural, angle));
    } else if (pt_ik_list_dofs(problem, middle, dofs) > 0) {
        pt_ik_rotate_dof(problem, &dofs[0], hinge_angle(problem, &dofs[0], &bones, PT_IK_NEARLY_STRAIGHT));
    }
    /* With the effector back on its line, the elbow stands out, and no solver gains by straightening the limb
     * again. */
    if (!problem->links[top].limits) {
        const pt_vec3 bent_span = pt_vec3_sub(effector->position, problem->links[top].head);
        pt_ik_rotate_link(problem, top, pt_quat_from_to(bent_span, pt_vec3_add(bones.upper, bones.lower)));
    }
}

void pt_ik_prebend_limbs(pt_ik_problem *problem)
{
    for (int i = 0; i < problem->effector_count; i++) {
        const pt_ik_effector *effector = &problem->effectors[i];
        for (int link = effector->link; !effector->is_rotation && link != PT_IK_NO_LINK;
             link = problem->links[link].parent) {
            if (problem->links[link].is_mid_joint && problem->links[link].parent != PT_IK_NO_LINK) {
                prebend_limb(problem, link, effector);
            }
        }
    }
}

/* A backward bend is mirrored in the line between the limb's ends. A slight bend to any side is laid about
 * the link's bend axis, since a pole target would otherwise aim a side that is next to random. Neither moves
 * the effector. */
static bool correct_bend(pt_ik_problem *problem, int middle, const pt_ik_effector *effector)
{
    const limb bones = measure_limb(problem, middle, effector);
    const double angle = total_bend(&bones);
    const pt_vec3 normal = pt_vec3_normalize(pt_vec3_cross(bones.upper, bones.lower));
    const pt_vec3 natural = pt_vec3_normalize(pt_vec3_reject(bones.natural, pt_vec3_normalize(bones.upper)));
    const bool is_slight = angle < PT_IK_NEARLY_STRAIGHT;
    const bool is_correct = is_slight ? angle < 1e-3 || pt_vec3_dot(normal, natural) > 0.999F
                                      : pt_vec3_dot(normal, bones.natural) > -0.5F;
    if (is_correct) {
        return false;
    }
    const pt_quat correction = is_slight ? pt_quat_mul(pt_quat_from_axis_angle(natural, angle),
                                                       pt_quat_from_axis_angle(normal, -angle))
                                         : pt_quat_from_axis_angle(normal, -2 * angle);
    const int top = problem->links[middle].parent;
    pt_ik_rotate_link(problem, middle, correction);
    const pt_vec3 span = pt_vec3_sub(effector->position, problem->links[top].head);
    pt_ik_rotate_link(problem, top, pt_quat_from_to(span, pt_vec3_add(bones.upper, bones.lower)));
    return true;
}

bool pt_ik_correct_bends(pt_ik_problem *problem)
{
    bool corrected = false;
    for (int i = 0; i < problem->effector_count; i++) {
        const pt_ik_effector *effector = &problem->effectors[i];
        for (int link = effector->link; !effector->is_rotation && link != PT_IK_NO_LINK;
             link = problem->links[link].parent) {
            corrected |= problem->links[link].was_straight && !problem->links[link].limits &&
                         correct_bend(problem, link, effector);
        }
    }
    return corrected;
}
