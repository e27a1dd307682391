/* How far a joint may rotate from rest.
 *
 * A rotation is a twist about Y followed by a swing about an axis in the XZ plane. Each part is stored as its
 * axis times the tangent of a quarter of its angle: -1..1 covers every rotation with no singularity, and
 * converting to and from a quaternion needs no trigonometry. */
#ifndef PT_MODEL_JOINT_LIMITS_H
#define PT_MODEL_JOINT_LIMITS_H

#include "base/quat.h"
#include "base/random.h"

/* Rotations about the X, Y and Z of a joint's axes. */
enum { PT_BEND, PT_TWIST, PT_SIDE, PT_JOINT_AXIS_COUNT };

typedef struct pt_swing_twist {
    float about[PT_JOINT_AXIS_COUNT]; /* quarter tangents */
} pt_swing_twist;

/* Zeroed limits are a free ball joint. Bend and side together stay inside an ellipse, whose four half axes
 * are their limits; both ranges then include 0. A hinge is a bend with no side and no twist. */
typedef struct pt_joint_limits {
    bool limited;
    pt_quat axes; /* in the bone's own space */
    pt_swing_twist low, high;
    pt_vec3 centre; /* where the angles are 0, from rest in bone space: an axis times a quarter tangent */
    bool is_human;  /* `limits human` set them */
} pt_joint_limits;

/* To and from radians within -pi..pi. */
float pt_quarter_tangent(double angle);
double pt_quarter_tangent_angle(float tangent);

pt_swing_twist pt_swing_twist_from_quat(pt_quat rotation);

/* From an axis times a quarter tangent. */
static inline pt_quat pt_quat_from_quarter_tangent(pt_vec3 v)
{
    const float square = pt_vec3_dot(v, v);
    const float scale = 2 / (1 + square);
    return (pt_quat){v.x * scale, v.y * scale, v.z * scale, scale - 1};
}

static inline pt_vec3 pt_quat_to_quarter_tangent(pt_quat q)
{
    return pt_vec3_scale((pt_vec3){q.x, q.y, q.z}, copysignf(1, q.w) / (1 + fabsf(q.w)));
}

static inline pt_quat pt_swing_twist_to_quat(const pt_swing_twist *angles)
{
    const pt_quat swing =
        pt_quat_from_quarter_tangent((pt_vec3){angles->about[PT_BEND], 0, angles->about[PT_SIDE]});
    if (angles->about[PT_TWIST] == 0) {
        return swing;
    }
    return pt_quat_mul(swing, pt_quat_from_quarter_tangent((pt_vec3){0, angles->about[PT_TWIST], 0}));
}

/* The local rotation at which the angles are 0. */
static inline pt_quat pt_limits_centre(const pt_joint_limits *limits, pt_quat rest)
{
    return pt_quat_mul(rest, pt_quat_from_quarter_tangent(limits->centre));
}

static inline bool pt_limits_allow(const pt_joint_limits *limits, int axis)
{
    return limits->low.about[axis] < limits->high.about[axis];
}

/* Whether bend and side both have room, so that the ellipse applies. */
static inline bool pt_limits_swing(const pt_joint_limits *limits)
{
    return pt_limits_allow(limits, PT_BEND) && pt_limits_allow(limits, PT_SIDE);
}

static inline bool pt_limits_are_hinge(const pt_joint_limits *limits)
{
    return limits->limited && !pt_limits_allow(limits, PT_SIDE) && !pt_limits_allow(limits, PT_TWIST);
}

/* The ellipse's half axis for a bend or a side, in the direction that the joint has rotated. */
static inline float pt_limits_half_axis(const pt_joint_limits *limits, const pt_swing_twist *angles, int axis)
{
    return angles->about[axis] < 0 ? -limits->low.about[axis] : limits->high.about[axis];
}

/* How far out a swing within both ranges is: 1 on the ellipse. */
float pt_limits_swing_fraction(const pt_joint_limits *limits, const pt_swing_twist *angles);

void pt_limits_clamp(const pt_joint_limits *limits, pt_swing_twist *angles);

/* Widens the limits just enough to allow these angles. An axis with no room is held at its angle. */
void pt_limits_include(pt_joint_limits *limits, const pt_swing_twist *angles);

/* Random angles within the limits, or any rotation if `limits` is NULL. */
pt_swing_twist pt_swing_twist_random(const pt_joint_limits *limits, pt_random *random);

/* Convert between swing and twist angles and a bone's local rotation, given its rest rotation. */
pt_swing_twist pt_limits_decompose(const pt_joint_limits *limits, pt_quat rest, pt_quat local);
pt_quat pt_limits_compose(const pt_joint_limits *limits, pt_quat rest, const pt_swing_twist *angles);
pt_quat pt_limits_clamp_rotation(const pt_joint_limits *limits, pt_quat rest, pt_quat local);

#endif
