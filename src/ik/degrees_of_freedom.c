/* An amount `a` rotates by the angle whose quarter tangent is a / 4. That angle equals `a` to second order,
 * and adding such angles takes no trigonometry. */
#include "ik/degrees_of_freedom.h"

static const float NO_LIMIT = 1e6F;

/* From this fraction of the limit ellipse outward, the swing's DOFs lie across and along the ellipse's
 * boundary. */
static const float NEAR_BOUNDARY = 0.9F;

static bool is_full_circle(const pt_joint_limits *limits, int axis)
{
    return limits->high.about[axis] - limits->low.about[axis] >= 2;
}

/* The amount from one quarter tangent to another. */
static float amount_between(float from, float to)
{
    return 4 * (to - from) / (1 + from * to);
}

static float add_amount(const pt_joint_limits *limits, int axis, float tangent, float amount)
{
    const float added = pt_clampf(amount / 4, -0.9F, 0.9F);
    const float sum = (tangent + added) / (1 - tangent * added);
    return is_full_circle(limits, axis) && fabsf(sum) > 1 ? -1 / sum : sum;
}

/* The DOF of a twist, or of a bend or side when the limits allow only one of the two. */
static pt_ik_dof single_dof(const pt_ik_link *link, const pt_swing_twist *swing_twist, int axis)
{
    const pt_joint_limits *limits = link->limits;
    const bool full_circle = is_full_circle(limits, axis);
    return (pt_ik_dof){
        .axis = pt_quat_rotate(axis == PT_TWIST ? link->frame : link->base_frame, pt_vec3_axis(axis)),
        .direction = pt_vec3_axis(axis),
        .low = full_circle ? -NO_LIMIT : amount_between(swing_twist->about[axis], limits->low.about[axis]),
        .high = full_circle ? NO_LIMIT : amount_between(swing_twist->about[axis], limits->high.about[axis]),
    };
}

static pt_vec3 swing_of(const pt_swing_twist *swing_twist)
{
    return (pt_vec3){swing_twist->about[PT_BEND], 0, swing_twist->about[PT_SIDE]};
}

/* The axis about which a swing rotates to move along a direction of its plane: the direction, rotated by half
 * of the swing. */
static pt_vec3 axis_along(pt_vec3 swing, pt_vec3 direction)
{
    return pt_quat_rotate(pt_quat_normalize((pt_quat){swing.x, 0, swing.z, 1}), direction);
}

/* The DOF along a unit direction in the plane of bend and side. `low` and `high` are the room left, in
 * quarter tangents. */
static pt_ik_dof swing_dof(const pt_ik_link *link, const pt_swing_twist *swing_twist, pt_vec3 direction,
                           float low, float high)
{
    const pt_vec3 swing = swing_of(swing_twist);
    const float stretch = 1 + pt_vec3_dot(swing, swing);
    return (pt_ik_dof){
        .axis = pt_quat_rotate(link->base_frame, axis_along(swing, direction)),
        .direction = direction,
        .low = 4 * low / stretch,
        .high = 4 * high / stretch,
    };
}

static float outward_slope(const pt_joint_limits *limits, const pt_swing_twist *swing_twist, int axis)
{
    const float half_axis = pt_limits_half_axis(limits, swing_twist, axis);
    return half_axis > 0 ? swing_twist->about[axis] / (half_axis * half_axis) : 0;
}

static void list_swings(const pt_ik_link *link, const pt_swing_twist *swing_twist, pt_ik_dof *dofs)
{
    const pt_joint_limits *limits = link->limits;
    const float fraction = pt_limits_swing_fraction(limits, swing_twist);
    if (fraction < NEAR_BOUNDARY) {
        for (int i = 0; i < 2; i++) {
            const int axis = i == 0 ? PT_BEND : PT_SIDE;
            dofs[i] = swing_dof(link, swing_twist, pt_vec3_axis(axis),
                                limits->low.about[axis] - swing_twist->about[axis],
                                limits->high.about[axis] - swing_twist->about[axis]);
        }
        return;
    }
    const pt_vec3 slope = {outward_slope(limits, swing_twist, PT_BEND), 0,
                           outward_slope(limits, swing_twist, PT_SIDE)};
    const pt_vec3 outward = pt_vec3_normalize(slope);
    const float room = pt_maxf(1 - fraction, 0) * fraction / pt_vec3_length(slope);
    dofs[0] = swing_dof(link, swing_twist, outward, -NO_LIMIT, room);
    dofs[1] = swing_dof(link, swing_twist, (pt_vec3){-outward.z, 0, outward.x}, -NO_LIMIT, NO_LIMIT);
}

static int list_limited(const pt_ik_link *link, const pt_swing_twist *swing_twist, pt_ik_dof *dofs)
{
    int count = 0;
    if (pt_limits_swing(link->limits)) {
        list_swings(link, swing_twist, dofs);
        count = 2;
    } else if (pt_limits_allow(link->limits, PT_BEND)) {
        dofs[count++] = single_dof(link, swing_twist, PT_BEND);
    } else if (pt_limits_allow(link->limits, PT_SIDE)) {
        dofs[count++] = single_dof(link, swing_twist, PT_SIDE);
    }
    if (pt_limits_allow(link->limits, PT_TWIST)) {
        dofs[count++] = single_dof(link, swing_twist, PT_TWIST);
    }
    return count;
}

static int list_free(const pt_ik_link *link, pt_ik_dof *dofs)
{
    for (int axis = 0; axis < 3; axis++) {
        const pt_vec3 direction = pt_vec3_axis(axis);
        dofs[axis] =
            (pt_ik_dof){0, pt_quat_rotate(link->base_frame, direction), direction, -NO_LIMIT, NO_LIMIT};
    }
    return 3;
}

int pt_ik_list_dofs(const pt_ik_problem *problem, int link, pt_ik_dof *dofs)
{
    const pt_ik_link *own = &problem->links[link];
    const int count =
        own->limits ? list_limited(own, &problem->joints[link].swing_twist, dofs) : list_free(own, dofs);
    for (int i = 0; i < count; i++) {
        dofs[i].link = link;
        if (own->mobility != 1) {
            dofs[i].axis = pt_vec3_scale(dofs[i].axis, own->mobility);
            dofs[i].low /= own->mobility;
            dofs[i].high /= own->mobility;
        }
    }
    return count;
}

static pt_swing_twist move_swing_twist(const pt_joint_limits *limits, pt_swing_twist swing_twist,
                                       pt_vec3 amounts)
{
    float *about = swing_twist.about;
    if (pt_limits_swing(limits)) {
        const pt_vec3 swing = swing_of(&swing_twist);
        const pt_vec3 change = axis_along(swing, (pt_vec3){amounts.x / 4, 0, amounts.z / 4});
        const pt_quat swung =
            pt_quat_mul(pt_quat_from_quarter_tangent(change), pt_quat_from_quarter_tangent(swing));
        about[PT_BEND] = swung.x / pt_maxf(1 + swung.w, 1e-3F);
        about[PT_SIDE] = swung.z / pt_maxf(1 + swung.w, 1e-3F);
    } else if (amounts.x != 0) {
        about[PT_BEND] = add_amount(limits, PT_BEND, about[PT_BEND], amounts.x);
    } else if (amounts.z != 0) {
        about[PT_SIDE] = add_amount(limits, PT_SIDE, about[PT_SIDE], amounts.z);
    }
    if (amounts.y != 0) {
        about[PT_TWIST] = add_amount(limits, PT_TWIST, about[PT_TWIST], amounts.y);
    }
    pt_limits_clamp(limits, &swing_twist);
    return swing_twist;
}

pt_ik_joint pt_ik_move_joint(const pt_ik_link *link, const pt_ik_joint *joint, const pt_ik_dof *dofs,
                             const double *amounts, int count, double factor)
{
    pt_vec3 sum = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        const float amount = pt_clampf((float)(amounts[i] * factor), dofs[i].low, dofs[i].high);
        sum = pt_vec3_mul_add(sum, dofs[i].direction, amount * link->mobility);
    }
    if (link->limits) {
        const pt_swing_twist swing_twist = move_swing_twist(link->limits, joint->swing_twist, sum);
        return (pt_ik_joint){pt_swing_twist_to_quat(&swing_twist), swing_twist};
    }
    const pt_quat change = pt_quat_from_quarter_tangent(pt_vec3_scale(sum, 0.25F));
    return (pt_ik_joint){.rotation = pt_quat_normalize(pt_quat_mul(change, joint->rotation))};
}

void pt_ik_rotate_dof(pt_ik_problem *problem, const pt_ik_dof *dof, double angle)
{
    const pt_ik_link *link = &problem->links[dof->link];
    const double amount = (double)(4 * pt_quarter_tangent(angle) / link->mobility);
    problem->joints[dof->link] = pt_ik_move_joint(link, &problem->joints[dof->link], dof, &amount, 1, 1);
    pt_ik_forward_kinematics(problem);
}

void pt_ik_clamp_joint(const pt_ik_link *link, pt_ik_joint *joint)
{
    if (link->limits) {
        joint->swing_twist = pt_swing_twist_from_quat(joint->rotation);
        pt_limits_clamp(link->limits, &joint->swing_twist);
        joint->rotation = pt_swing_twist_to_quat(&joint->swing_twist);
    }
}

void pt_ik_rotate_link(pt_ik_problem *problem, int link, pt_quat rotation)
{
    const pt_ik_link *own = &problem->links[link];
    pt_ik_joint *joint = &problem->joints[link];
    joint->rotation =
        pt_quat_normalize(pt_quat_mul(pt_quat_inverse(own->base_frame), pt_quat_mul(rotation, own->frame)));
    pt_ik_clamp_joint(own, joint);
    pt_ik_forward_kinematics(problem);
}
