#include "model/joint_limits.h"

float pt_quarter_tangent(double angle)
{
    return (float)(pt_sin(angle / 4) / pt_cos(angle / 4));
}

double pt_quarter_tangent_angle(float tangent)
{
    return 4 * pt_atan2((double)tangent, 1);
}

pt_swing_twist pt_swing_twist_from_quat(pt_quat rotation)
{
    const pt_quat q = rotation.w < 0 ? pt_quat_negate(rotation) : rotation;
    const float swing_w = sqrtf(q.y * q.y + q.w * q.w);

    /* A swing of 180 degrees leaves the twist undefined. */
    const bool opposite = swing_w < 1e-4F;
    const float sine = opposite ? 0 : q.y / swing_w;
    const float cosine = opposite ? 1 : q.w / swing_w;
    return (pt_swing_twist){{
        (q.x * cosine + q.z * sine) / (1 + swing_w),
        sine / (1 + cosine),
        (q.z * cosine - q.x * sine) / (1 + swing_w),
    }};
}

static float fraction_of_half_axis(const pt_joint_limits *limits, const pt_swing_twist *angles, int axis)
{
    const float half_axis = pt_limits_half_axis(limits, angles, axis);
    return half_axis > 0 ? angles->about[axis] / half_axis : 0;
}

float pt_limits_swing_fraction(const pt_joint_limits *limits, const pt_swing_twist *angles)
{
    const float bend = fraction_of_half_axis(limits, angles, PT_BEND);
    const float side = fraction_of_half_axis(limits, angles, PT_SIDE);
    return sqrtf(bend * bend + side * side);
}

void pt_limits_clamp(const pt_joint_limits *limits, pt_swing_twist *angles)
{
    for (int axis = 0; axis < PT_JOINT_AXIS_COUNT; axis++) {
        angles->about[axis] =
            pt_clampf(angles->about[axis], limits->low.about[axis], limits->high.about[axis]);
    }
    const float fraction = pt_limits_swing(limits) ? pt_limits_swing_fraction(limits, angles) : 0;
    if (fraction > 1) {
        angles->about[PT_BEND] /= fraction;
        angles->about[PT_SIDE] /= fraction;
    }
}

void pt_limits_include(pt_joint_limits *limits, const pt_swing_twist *angles)
{
    const float fraction = pt_limits_swing(limits) ? pt_limits_swing_fraction(limits, angles) : 0;
    for (int axis = 0; axis < PT_JOINT_AXIS_COUNT; axis++) {
        const float angle = angles->about[axis];
        if (!pt_limits_allow(limits, axis)) {
            limits->low.about[axis] = limits->high.about[axis] = angle;
            continue;
        }
        float *end = angle < 0 ? &limits->low.about[axis] : &limits->high.about[axis];
        *end *= axis != PT_TWIST && fraction > 1 ? fraction : 1;
        *end = angle < 0 ? pt_minf(angle, *end) : pt_maxf(angle, *end);
    }
}

pt_swing_twist pt_swing_twist_random(const pt_joint_limits *limits, pt_random *random)
{
    static const pt_joint_limits FULL_RANGE = {.limited = true, .low = {{-1, -1, -1}}, .high = {{1, 1, 1}}};
    const pt_joint_limits *range = limits ? limits : &FULL_RANGE;
    pt_swing_twist angles;
    for (int axis = 0; axis < PT_JOINT_AXIS_COUNT; axis++) {
        angles.about[axis] = pt_random_between(random, range->low.about[axis], range->high.about[axis]);
    }
    pt_limits_clamp(range, &angles);
    return angles;
}

pt_swing_twist pt_limits_decompose(const pt_joint_limits *limits, pt_quat rest, pt_quat local)
{
    const pt_quat frame = pt_quat_mul(pt_limits_centre(limits, rest), limits->axes);
    return pt_swing_twist_from_quat(pt_quat_mul(pt_quat_inverse(frame), pt_quat_mul(local, limits->axes)));
}

pt_quat pt_limits_compose(const pt_joint_limits *limits, pt_quat rest, const pt_swing_twist *angles)
{
    const pt_quat rotated = pt_quat_mul(pt_quat_mul(pt_limits_centre(limits, rest), limits->axes),
                                        pt_swing_twist_to_quat(angles));
    return pt_quat_normalize(pt_quat_mul(rotated, pt_quat_inverse(limits->axes)));
}

pt_quat pt_limits_clamp_rotation(const pt_joint_limits *limits, pt_quat rest, pt_quat local)
{
    if (!limits->limited) {
        return local;
    }
    pt_swing_twist angles = pt_limits_decompose(limits, rest, local);
    pt_limits_clamp(limits, &angles);
    return pt_limits_compose(limits, rest, &angles);
}
