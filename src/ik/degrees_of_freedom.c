/* An amount `a` turns by the angle whose quarter tangent is a / 4. That is `a` to second order, and adding
 * such angles takes no trigonometry. */
#include "ik/degrees_of_freedom.h"

static const float NO_LIMIT = 1e6F;

/* From this share of the ellipse outward, the swing's freedoms lie across and along its rim. */
static const float NEAR_RIM = 0.9F;

static bool goes_round(const pt_joint_limits *limits, int turn)
{
    return limits->high.about[turn] - limits->low.about[turn] >= 2;
}

/* The amount from one quarter tangent to another. */
static float amount_between(float from, float to)
{
    return 4 * (to - from) / (1 + from * to);
}

static float add_amount(const pt_joint_limits *limits, int turn, float tangent, float amount)
{
    const float added = pt_clampf(amount / 4, -0.9F, 0.9F);
    const float sum = (tangent + added) / (1 - tangent * added);
    return goes_round(limits, turn) && fabsf(sum) > 1 ? -1 / sum : sum;
}

/* A twist, or a bend or side that is alone. */
static pt_ik_dof single_freedom(const pt_ik_link *link, const pt_swing_twist *turns, int turn)
{
    const pt_joint_limits *limits = link->limits;
    const bool round = goes_round(limits, turn);
    return (pt_ik_dof){
        .axis = pt_quat_rotate(turn == PT_TWIST ? link->frame : link->socket, pt_vec3_axis(turn)),
        .direction = pt_vec3_axis(turn),
        .low = round ? -NO_LIMIT : amount_between(turns->about[turn], limits->low.about[turn]),
        .high = round ? NO_LIMIT : amount_between(turns->about[turn], limits->high.about[turn]),
    };
}

static pt_vec3 swing_of(const pt_swing_twist *turns)
{
    return (pt_vec3){turns->about[PT_BEND], 0, turns->about[PT_SIDE]};
}

/* The axis about which a swing turns to go along a direction of its plane: that, turned by half of the swing.
 */
static pt_vec3 axis_along(pt_vec3 swing, pt_vec3 direction)
{
    return pt_quat_rotate(pt_quat_normalize((pt_quat){swing.x, 0, swing.z, 1}), direction);
}

/* A unit direction in the plane of bend and side, with the room that is left along it in quarter tangents. */
static pt_ik_dof swing_freedom(const pt_ik_link *link, const pt_swing_twist *turns, pt_vec3 direction,
                               float low, float high)
{
    const pt_vec3 swing = swing_of(turns);
    const float stretch = 1 + pt_vec3_dot(swing, swing);
    return (pt_ik_dof){
        .axis = pt_quat_rotate(link->socket, axis_along(swing, direction)),
        .direction = direction,
        .low = 4 * low / stretch,
        .high = 4 * high / stretch,
    };
}

static float outward_slope(const pt_joint_limits *limits, const pt_swing_twist *turns, int turn)
{
    const float half_axis = pt_limits_half_axis(limits, turns, turn);
    return half_axis > 0 ? turns->about[turn] / (half_axis * half_axis) : 0;
}

static void list_swings(const pt_ik_link *link, const pt_swing_twist *turns, pt_ik_dof *freedoms)
{
    const pt_joint_limits *limits = link->limits;
    const float share = pt_limits_swing_fraction(limits, turns);
    if (share < NEAR_RIM) {
        for (int i = 0; i < 2; i++) {
            const int turn = i == 0 ? PT_BEND : PT_SIDE;
            freedoms[i] =
                swing_freedom(link, turns, pt_vec3_axis(turn), limits->low.about[turn] - turns->about[turn],
                              limits->high.about[turn] - turns->about[turn]);
        }
        return;
    }
    const pt_vec3 slope = {outward_slope(limits, turns, PT_BEND), 0, outward_slope(limits, turns, PT_SIDE)};
    const pt_vec3 outward = pt_vec3_normalize(slope);
    const float room = pt_maxf(1 - share, 0) * share / pt_vec3_length(slope);
    freedoms[0] = swing_freedom(link, turns, outward, -NO_LIMIT, room);
    freedoms[1] = swing_freedom(link, turns, (pt_vec3){-outward.z, 0, outward.x}, -NO_LIMIT, NO_LIMIT);
}

static int list_limited(const pt_ik_link *link, const pt_swing_twist *turns, pt_ik_dof *freedoms)
{
    int count = 0;
    if (pt_limits_swing(link->limits)) {
        list_swings(link, turns, freedoms);
        count = 2;
    } else if (pt_limits_allow(link->limits, PT_BEND)) {
        freedoms[count++] = single_freedom(link, turns, PT_BEND);
    } else if (pt_limits_allow(link->limits, PT_SIDE)) {
        freedoms[count++] = single_freedom(link, turns, PT_SIDE);
    }
    if (pt_limits_allow(link->limits, PT_TWIST)) {
        freedoms[count++] = single_freedom(link, turns, PT_TWIST);
    }
    return count;
}

static int list_free(const pt_ik_link *link, pt_ik_dof *freedoms)
{
    for (int axis = 0; axis < 3; axis++) {
        const pt_vec3 direction = pt_vec3_axis(axis);
        freedoms[axis] =
            (pt_ik_dof){0, pt_quat_rotate(link->socket, direction), direction, -NO_LIMIT, NO_LIMIT};
    }
    return 3;
}

int pt_ik_list_dofs(const pt_ik_problem *model, int link, pt_ik_dof *freedoms)
{
    const pt_ik_link *own = &model->links[link];
    const int count =
        own->limits ? list_limited(own, &model->joints[link].turns, freedoms) : list_free(own, freedoms);
    for (int i = 0; i < count; i++) {
        freedoms[i].link = link;
        if (own->ease != 1) {
            freedoms[i].axis = pt_vec3_scale(freedoms[i].axis, own->ease);
            freedoms[i].low /= own->ease;
            freedoms[i].high /= own->ease;
        }
    }
    return count;
}

static pt_swing_twist move_turns(const pt_joint_limits *limits, pt_swing_twist turns, pt_vec3 amounts)
{
    float *about = turns.about;
    if (pt_limits_swing(limits)) {
        const pt_vec3 swing = swing_of(&turns);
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
    pt_limits_clamp(limits, &turns);
    return turns;
}

pt_ik_joint pt_ik_move_joint(const pt_ik_link *link, const pt_ik_joint *joint, const pt_ik_dof *freedoms,
                             const double *amounts, int count, double share)
{
    pt_vec3 sum = {0, 0, 0};
    for (int i = 0; i < count; i++) {
        const float amount = pt_clampf((float)(amounts[i] * share), freedoms[i].low, freedoms[i].high);
        sum = pt_vec3_mul_add(sum, freedoms[i].direction, amount * link->ease);
    }
    if (link->limits) {
        const pt_swing_twist turns = move_turns(link->limits, joint->turns, sum);
        return (pt_ik_joint){pt_swing_twist_to_quat(&turns), turns};
    }
    const pt_quat change = pt_quat_from_quarter_tangent(pt_vec3_scale(sum, 0.25F));
    return (pt_ik_joint){.turn = pt_quat_normalize(pt_quat_mul(change, joint->turn))};
}

void pt_ik_rotate_dof(pt_ik_problem *model, const pt_ik_dof *freedom, double angle)
{
    const pt_ik_link *link = &model->links[freedom->link];
    const double amount = (double)(4 * pt_quarter_tangent(angle) / link->ease);
    model->joints[freedom->link] =
        pt_ik_move_joint(link, &model->joints[freedom->link], freedom, &amount, 1, 1);
    pt_ik_forward_kinematics(model);
}

void pt_ik_clamp_joint(const pt_ik_link *link, pt_ik_joint *joint)
{
    if (link->limits) {
        joint->turns = pt_swing_twist_from_quat(joint->turn);
        pt_limits_clamp(link->limits, &joint->turns);
        joint->turn = pt_swing_twist_to_quat(&joint->turns);
    }
}

void pt_ik_rotate_link(pt_ik_problem *model, int link, pt_quat turn)
{
    const pt_ik_link *own = &model->links[link];
    pt_ik_joint *joint = &model->joints[link];
    joint->turn = pt_quat_normalize(pt_quat_mul(pt_quat_inverse(own->socket), pt_quat_mul(turn, own->frame)));
    pt_ik_clamp_joint(own, joint);
    pt_ik_forward_kinematics(model);
}
