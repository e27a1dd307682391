/* Rotations for the body's solver, which calls them too often to afford trigonometry. */
#ifndef PT_HUMANOID_NATURAL_BODY_MATHS_H
#define PT_HUMANOID_NATURAL_BODY_MATHS_H

#include "model/joint_limits.h"

#define PT_UP ((pt_vec3){0, 1, 0})

static inline pt_vec3 pt_horizontal(pt_vec3 v)
{
    return (pt_vec3){v.x, 0, v.z};
}

/* Normalized linear interpolation, along the short arc. */
static inline pt_quat pt_quat_nlerp(pt_quat a, pt_quat b, float factor)
{
    const float keep = 1 - factor;
    const float take = pt_quat_dot(a, b) < 0 ? -factor : factor;
    return factor == 0 ? a
                       : pt_quat_normalize((pt_quat){a.x * keep + b.x * take, a.y * keep + b.y * take,
                                                     a.z * keep + b.z * take, a.w * keep + b.w * take});
}

/* About a vector, by about its length in radians: 2% less at 1. */
static inline pt_quat pt_quat_about(pt_vec3 rotation)
{
    return pt_quat_from_quarter_tangent(pt_vec3_scale(rotation, 0.25F));
}

/* The upright rotation with the same heading. */
static inline pt_quat pt_quat_upright(pt_quat rotation)
{
    const pt_vec3 by_left = pt_horizontal(pt_quat_rotate(rotation, pt_vec3_axis(0)));
    const pt_vec3 by_forward = pt_vec3_cross(PT_UP, pt_quat_rotate(rotation, pt_vec3_axis(2)));
    const pt_vec3 left = pt_vec3_normalize(pt_vec3_mul_add(by_left, by_forward, 0.3F));
    return pt_quat_from_axes(left, PT_UP, pt_vec3_cross(left, PT_UP));
}

/* The rotation that takes out the tilt that a bone has gained since it had the rotation `start`. */
static inline pt_quat pt_quat_untilt(pt_quat start, pt_quat now)
{
    return pt_quat_from_to(pt_quat_rotate(pt_quat_mul(now, pt_quat_inverse(start)), PT_UP), PT_UP);
}

#endif
