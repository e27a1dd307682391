/* Points, directions and linear colours. */
#ifndef PT_BASE_VEC3_H
#define PT_BASE_VEC3_H

#include <math.h>
#include <stdbool.h>

#include "base/scalar.h"

typedef struct pt_vec3 {
    float x, y, z;
} pt_vec3;

/* Axes count from 0 for X. */
static inline pt_vec3 pt_vec3_axis(int axis)
{
    return (pt_vec3){(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)};
}

static inline pt_vec3 pt_vec3_add(pt_vec3 a, pt_vec3 b)
{
    return (pt_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline pt_vec3 pt_vec3_sub(pt_vec3 a, pt_vec3 b)
{
    return (pt_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline pt_vec3 pt_vec3_mul(pt_vec3 a, pt_vec3 b)
{
    return (pt_vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline pt_vec3 pt_vec3_scale(pt_vec3 v, float factor)
{
    return (pt_vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * distance */
static inline pt_vec3 pt_vec3_mul_add(pt_vec3 from, pt_vec3 direction, float distance)
{
    return pt_vec3_add(from, pt_vec3_scale(direction, distance));
}

static inline pt_vec3 pt_vec3_lerp(pt_vec3 a, pt_vec3 b, float factor)
{
    return pt_vec3_mul_add(a, pt_vec3_sub(b, a), factor);
}

static inline pt_vec3 pt_vec3_min(pt_vec3 a, pt_vec3 b)
{
    return (pt_vec3){pt_minf(a.x, b.x), pt_minf(a.y, b.y), pt_minf(a.z, b.z)};
}

static inline pt_vec3 pt_vec3_max(pt_vec3 a, pt_vec3 b)
{
    return (pt_vec3){pt_maxf(a.x, b.x), pt_maxf(a.y, b.y), pt_maxf(a.z, b.z)};
}

static inline float pt_vec3_dot(pt_vec3 a, pt_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline pt_vec3 pt_vec3_cross(pt_vec3 a, pt_vec3 b)
{
    return (pt_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Squares in double, so that neither tiny nor huge vectors leave a float's range. */
static inline float pt_vec3_length(pt_vec3 v)
{
    const double x = (double)v.x;
    const double y = (double)v.y;
    const double z = (double)v.z;
    return (float)sqrt(x * x + y * y + z * z);
}

static inline float pt_vec3_distance(pt_vec3 a, pt_vec3 b)
{
    return pt_vec3_length(pt_vec3_sub(a, b));
}

/* The zero vector stays zero. */
static inline pt_vec3 pt_vec3_normalize(pt_vec3 v)
{
    const float length = pt_vec3_length(v);
    return length > 0 ? (pt_vec3){v.x / length, v.y / length, v.z / length} : v;
}

/* The part of `v` at right angles to a unit vector. */
static inline pt_vec3 pt_vec3_reject(pt_vec3 v, pt_vec3 unit)
{
    return pt_vec3_mul_add(v, unit, -pt_vec3_dot(v, unit));
}

/* An arbitrary unit vector perpendicular to `v`. */
static inline pt_vec3 pt_vec3_perpendicular(pt_vec3 v)
{
    return pt_vec3_normalize(fabsf(v.x) > fabsf(v.z) ? (pt_vec3){-v.y, v.x, 0} : (pt_vec3){0, -v.z, v.y});
}

static inline bool pt_vec3_equal(pt_vec3 a, pt_vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool pt_vec3_is_finite(pt_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

#endif
