#include "humanoid/natural/body_range.h"

static const float COMFORT = 0.93F;

static pt_joint_limits narrowed(pt_joint_limits limits)
{
    for (int axis = 0; axis < PT_JOINT_AXIS_COUNT; axis++) {
        limits.low.about[axis] *= COMFORT;
        limits.high.about[axis] *= COMFORT;
    }
    return limits;
}

pt_body_range pt_body_range_create(const pt_joint_limits *limits, pt_quat rest, pt_quat start)
{
    pt_body_range range = {
        .into_axes = pt_quat_inverse(pt_quat_mul(pt_limits_centre(limits, rest), limits->axes)),
        .limits = *limits,
        .comfort = narrowed(*limits),
    };
    const pt_swing_twist angles = pt_body_range_angles(&range, start);
    pt_limits_include(&range.limits, &angles);
    pt_limits_include(&range.comfort, &angles);
    return range;
}

float pt_body_range_swing_excess(const pt_body_range *range, const pt_swing_twist *angles)
{
    return pt_limits_swing_fraction(&range->comfort, angles) - 1;
}

float pt_body_range_twist_excess(const pt_body_range *range, const pt_swing_twist *angles)
{
    const float twist = angles->about[PT_TWIST];
    return 4 *
           pt_maxf(twist - range->comfort.high.about[PT_TWIST], range->comfort.low.about[PT_TWIST] - twist);
}

pt_quat pt_body_range_clamp(const pt_body_range *range, pt_quat rotation)
{
    pt_swing_twist angles = pt_body_range_angles(range, rotation);
    pt_limits_clamp(&range->limits, &angles);
    return pt_quat_mul(pt_quat_mul(pt_quat_inverse(range->into_axes), pt_swing_twist_to_quat(&angles)),
                       pt_quat_inverse(range->limits.axes));
}
