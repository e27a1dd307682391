/* Rotations as unit quaternions. In a product, the right factor acts first. Angles are radians. */
#ifndef PT_BASE_QUAT_H
#define PT_BASE_QUAT_H

#include "base/vec3.h"

typedef struct pt_quat {
    float x, y, z, w;
} pt_quat;

#define PT_QUAT_IDENTITY ((pt_quat){0, 0, 0, 1})

static inline pt_quat pt_quat_mul(pt_quat a, pt_quat b)
{
    return (pt_quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

static inline pt_quat pt_quat_inverse(pt_quat q)
{
    return (pt_quat){-q.x, -q.y, -q.z, q.w};
}

/* The same rotation, with every component negated. */
static inline pt_quat pt_quat_negate(pt_quat q)
{
    return (pt_quat){-q.x, -q.y, -q.z, -q.w};
}

static inline float pt_quat_dot(pt_quat a, pt_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline pt_vec3 pt_quat_rotate(pt_quat q, pt_vec3 v)
{
    const pt_vec3 axis = {q.x, q.y, q.z};
    const pt_vec3 twice = pt_vec3_scale(pt_vec3_cross(axis, v), 2);
    return pt_vec3_add(pt_vec3_mul_add(v, twice, q.w), pt_vec3_cross(axis, twice));
}

/* A quaternion whose length is zero or not finite becomes the identity. */
pt_quat pt_quat_normalize(pt_quat q);

pt_quat pt_quat_from_axis_angle(pt_vec3 unit_axis, double angle);

/* The shortest rotation from one direction to another, of any lengths; the identity if either is zero. */
pt_quat pt_quat_from_to(pt_vec3 from, pt_vec3 to);

/* From the images of X, Y and Z, which are orthonormal and right-handed. */
pt_quat pt_quat_from_axes(pt_vec3 x, pt_vec3 y, pt_vec3 z);

/* The axis times the angle, which is 0..pi. */
pt_vec3 pt_quat_to_rotation_vector(pt_quat q);

/* Z-Y-X Euler angles: the rotation about X acts first. The angle about Y is within -pi/2..pi/2. */
pt_quat pt_quat_from_euler(pt_vec3 angles);
pt_vec3 pt_quat_to_euler(pt_quat q);

/* Interpolates at constant speed along the short arc. */
pt_quat pt_quat_slerp(pt_quat a, pt_quat b, float factor);

/* The angle of the short arc between two rotations: 0..pi. */
float pt_quat_angle_between(pt_quat a, pt_quat b);

#endif
