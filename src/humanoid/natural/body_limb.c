#include "humanoid/natural/body_limb.h"

/* A limb that starts bent backward by more than this many radians is built that way, and keeps to that side.
 */
static const float REVERSED = 0.3F;

/* An overstretched limb folds the right way once it has to shorten by this fraction. */
static const float UNLOCKING = 0.002F;

static float length_at(const pt_body_limb *limb, float cosine)
{
    return sqrtf(pt_maxf(limb->sideways * limb->sideways + limb->upper * limb->upper +
                             limb->lower * limb->lower + 2 * limb->upper * limb->lower * cosine,
                         0));
}

static void measure_hinge(const pt_body *body, pt_body_limb *limb)
{
    const pt_body_bone *middle = &body->bones[limb->middle];
    const pt_vec3 forearm = pt_quat_rotate(middle->relative, body->bones[limb->end].offset);
    const pt_vec3 upper = pt_vec3_reject(middle->offset, limb->hinge);
    const pt_vec3 lower = pt_vec3_reject(forearm, limb->hinge);
    const double bend = pt_atan2((double)pt_vec3_dot(pt_vec3_cross(upper, lower), limb->hinge),
                                 (double)pt_vec3_dot(upper, lower));
    const double max_bend = pt_quarter_tangent_angle(middle->range.limits.high.about[PT_BEND]);
    limb->straight = pt_quat_mul(pt_quat_from_axis_angle(limb->hinge, -bend), middle->relative);
    limb->upper = pt_vec3_length(upper);
    limb->lower = pt_vec3_length(lower);
    limb->sideways = pt_vec3_dot(pt_vec3_add(middle->offset, forearm), limb->hinge);
    limb->start_bend = (float)bend;
    limb->start_length = pt_vec3_length(pt_vec3_add(middle->offset, forearm));
    const bool is_frozen = middle->mobility == 0;
    limb->shortest = is_frozen ? limb->start_length
                               : pt_minf(length_at(limb, (float)pt_cos(max_bend)), limb->start_length);
    limb->longest = is_frozen ? limb->start_length : pt_maxf(length_at(limb, 1), limb->start_length);
}

pt_body_limb pt_body_limb_create(const pt_body *body, pt_body_limb_index index)
{
    const pt_side side = index == PT_LEFT_LEG || index == PT_LEFT_ARM ? PT_LEFT : PT_RIGHT;
    const bool is_leg = index < PT_LEFT_ARM;
    const pt_role top = pt_role_on(is_leg ? PT_ROLE_UPPER_LEG : PT_ROLE_UPPER_ARM, side);
    const pt_role above = body->bones[top].above;
    pt_body_limb limb = {
        .top = top,
        .middle = top + 1,
        .end = top + 2,
        .base = pt_role_has_side(above) ? body->bones[above].above : above,
        .side = side,
        .is_leg = is_leg,
        .hinge = pt_quat_rotate(pt_profile_axes(top + 1), pt_vec3_axis(0)),
    };
    measure_hinge(body, &limb);
    return limb;
}

pt_vec3 pt_body_limb_pole(const pt_body_limb *limb, const pt_body_pose *pose)
{
    const pt_vec3 line = pt_vec3_sub(pose->heads[limb->end], pose->heads[limb->top]);
    return pt_vec3_normalize(pt_vec3_cross(line, pt_quat_rotate(pose->rotations[limb->top], limb->hinge)));
}

/* The lower bone's rotation from the upper bone, for a distance between the top and the end. */
static pt_quat bend_for(const pt_body *body, const pt_body_limb *limb, float distance)
{
    const float length = pt_clampf(distance, limb->shortest, limb->longest);
    if (fabsf(length - limb->start_length) < 2e-6F || !(limb->upper * limb->lower > 0)) {
        return body->bones[limb->middle].relative;
    }
    const float slack = (limb->longest - length) * (limb->longest + length);
    const float half_sine_squared = pt_clampf(slack / (4 * limb->upper * limb->lower), 0, 1);
    const bool is_backward = limb->start_bend < -REVERSED ||
                             (limb->start_bend < 0 && length > (1 - UNLOCKING) * limb->start_length);
    const pt_vec3 axis = pt_vec3_scale(limb->hinge, (is_backward ? -1.0F : 1.0F) * sqrtf(half_sine_squared));
    return pt_quat_mul((pt_quat){axis.x, axis.y, axis.z, sqrtf(1 - half_sine_squared)}, limb->straight);
}

/* Takes X to a line, and Y as near to a direction as it can. */
static pt_quat frame_along(pt_vec3 line, pt_vec3 toward)
{
    const pt_vec3 x = pt_vec3_normalize(line);
    const pt_vec3 across = pt_vec3_reject(toward, x);
    const pt_vec3 y =
        pt_vec3_dot(across, across) > 1e-12F ? pt_vec3_normalize(across) : pt_vec3_perpendicular(x);
    return pt_quat_from_axes(x, y, pt_vec3_cross(x, y));
}

void pt_body_limb_reach(const pt_body *body, const pt_body_limb *limb, pt_body_pose *pose, pt_vec3 target,
                        pt_vec3 pole)
{
    const pt_vec3 wanted = pt_vec3_sub(target, pose->heads[limb->top]);
    const pt_quat bend = bend_for(body, limb, pt_vec3_length(wanted));
    const pt_vec3 line =
        pt_vec3_add(body->bones[limb->middle].offset, pt_quat_rotate(bend, body->bones[limb->end].offset));
    pose->rotations[limb->top] = pt_quat_mul(
        frame_along(wanted, pole), pt_quat_inverse(frame_along(line, pt_vec3_cross(line, limb->hinge))));
    pt_body_attach(body, pose, limb->middle, bend);
    pt_body_attach(body, pose, limb->end, body->bones[limb->end].relative);
}

void pt_body_limb_clamp_top(const pt_body *body, const pt_body_limb *limb, pt_body_pose *pose)
{
    const pt_quat middle = pt_body_relative(body, pose, limb->middle);
    const pt_quat end = pt_body_relative(body, pose, limb->end);
    pt_body_attach(
        body, pose, limb->top,
        pt_body_range_clamp(&body->bones[limb->top].range, pt_body_relative(body, pose, limb->top)));
    pt_body_attach(body, pose, limb->middle, middle);
    pt_body_attach(body, pose, limb->end, end);
}
