#include "model/joint_limits.h"

float pt_quarter_tangent(double angle)
{
    return (float)(pt_sin(angle / 4) / pt_cos(angle / 4));
}

double pt_quarter_tangent_angle(float tangent)
{
    return 4 * pt_atan2((double)tangent, 1);
}

pt_swing_twist pt_swing_twist_from_quat(pt_quat turn)
{
    const pt_quat q = turn.w < 0 ? pt_quat_negate(turn) : turn;
    const float swing_w = sqrtf(q.y * q.y + q.w * q.w);

    /* A swing of half a turn leaves the twist undefined. */
    const bool opposite = swing_w < 1e-4F;
    const float sine = opposite ? 0 : q.y / swing_w;
    const float cosine = opposite ? 1 : q.w / swing_w;
    return (pt_swing_twist){{
        (q.x * cosine + q.z * sine) / (1 + swing_w),
        sine / (1 + cosine),
        (q.z * cosine - q.x * sine) / (1 + swing_w),
    }};
}

static float share_of_half_axis(const pt_joint_limits *limits, const pt_swing_twist *turns, int turn)
{
    const float half_axis = pt_limits_half_axis(limits, turns, turn);
    return half_axis > 0 ? turns->about[turn] / half_axis : 0;
}

float pt_limits_swing_fraction(const pt_joint_limits *limits, const pt_swing_twist *turns)
{
    const float bend = share_of_half_axis(limits, turns, PT_BEND);
    const float side = share_of_half_axis(limits, turns, PT_SIDE);
    return sqrtf(bend * bend + side * side);
}

void pt_limits_clamp(const pt_joint_limits *limits, pt_swing_twist *turns)
{
    for (int turn = 0; turn < PT_JOINT_AXIS_COUNT; turn++) {
        turns->about[turn] = pt_clampf(turns->about[turn], limits->low.about[turn], limits->high.about[turn]);
    }
    const float share = pt_limits_swing(limits) ? pt_limits_swing_fraction(limits, turns) : 0;
    if (share > 1) {
        turns->about[PT_BEND] /= share;
        turns->about[PT_SIDE] /= share;
    }
}

pt_swing_twist pt_swing_twist_random(const pt_joint_limits *limits, pt_random *random)
{
    static const pt_joint_limits WHOLE = {.limited = true, .low = {{-1, -1, -1}}, .high = {{1, 1, 1}}};
    const pt_joint_limits *range = limits ? limits : &WHOLE;
    pt_swing_twist turns;
    for (int turn = 0; turn < PT_JOINT_AXIS_COUNT; turn++) {
        turns.about[turn] = pt_random_between(random, range->low.about[turn], range->high.about[turn]);
    }
    pt_limits_clamp(range, &turns);
    return turns;
}

pt_swing_twist pt_limits_decompose(const pt_joint_limits *limits, pt_quat rest, pt_quat local)
{
    const pt_quat socket = pt_quat_mul(pt_limits_centre(limits, rest), limits->axes);
    return pt_swing_twist_from_quat(pt_quat_mul(pt_quat_inverse(socket), pt_quat_mul(local, limits->axes)));
}

pt_quat pt_limits_compose(const pt_joint_limits *limits, pt_quat rest, const pt_swing_twist *turns)
{
    const pt_quat turned =
        pt_quat_mul(pt_quat_mul(pt_limits_centre(limits, rest), limits->axes), pt_swing_twist_to_quat(turns));
    return pt_quat_normalize(pt_quat_mul(turned, pt_quat_inverse(limits->axes)));
}

pt_quat pt_limits_clamp_rotation(const pt_joint_limits *limits, pt_quat rest, pt_quat local)
{
    if (!limits->limited) {
        return local;
    }
    pt_swing_twist turns = pt_limits_decompose(limits, rest, local);
    pt_limits_clamp(limits, &turns);
    return pt_limits_compose(limits, rest, &turns);
}
