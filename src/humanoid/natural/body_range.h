/* The range of a body's joint. Rotations are relative to the joint above, in the axes of the T-pose. */
#ifndef PT_HUMANOID_NATURAL_BODY_RANGE_H
#define PT_HUMANOID_NATURAL_BODY_RANGE_H

#include "model/joint_limits.h"

typedef struct pt_body_range {
    pt_quat into_axes; /* with limits.axes, takes a rotation to the limits' swing and twist */
    pt_joint_limits limits;
    pt_joint_limits comfort; /* a little narrower, so that a solver that keeps to it needs no clamp */
} pt_body_range;

/* `rest` is the rotation that the limits take as their rest. Both ranges are widened to include `start`, so
 * that a pose from beyond them stays as it is. */
pt_body_range pt_body_range_create(const pt_joint_limits *limits, pt_quat rest, pt_quat start);

static inline pt_swing_twist pt_body_range_angles(const pt_body_range *range, pt_quat rotation)
{
    return pt_swing_twist_from_quat(pt_quat_mul(range->into_axes, pt_quat_mul(rotation, range->limits.axes)));
}

/* How far a ball joint is beyond its comfortable swing or twist, roughly in radians. Negative within. */
float pt_body_range_swing_excess(const pt_body_range *range, const pt_swing_twist *angles);
float pt_body_range_twist_excess(const pt_body_range *range, const pt_swing_twist *angles);

pt_quat pt_body_range_clamp(const pt_body_range *range, pt_quat rotation);

#endif
