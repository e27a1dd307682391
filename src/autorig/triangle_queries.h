/* Ray casts and nearest points on one triangle or segment. */
#ifndef PT_AUTORIG_TRIANGLE_QUERIES_H
#define PT_AUTORIG_TRIANGLE_QUERIES_H

#include "base/vec3.h"

/* The factor from `from` to `to` at which that segment is nearest to a point. */
static inline float pt_segment_nearest_factor(pt_vec3 from, pt_vec3 to, pt_vec3 point)
{
    const pt_vec3 direction = pt_vec3_sub(to, from);
    const float square = pt_vec3_dot(direction, direction);
    return square > 0 ? pt_clampf(pt_vec3_dot(pt_vec3_sub(point, from), direction) / square, 0, 1) : 0;
}

/* Moeller and Trumbore's test, from either side. Returns the factor of `direction` at the hit, or -1. The
 * triangle is slightly enlarged, so that no ray slips between two neighbours. */
static inline float pt_triangle_intersect(const pt_vec3 corners[3], pt_vec3 from, pt_vec3 direction)
{
    const float margin = 1e-5F;
    const pt_vec3 first = pt_vec3_sub(corners[1], corners[0]);
    const pt_vec3 second = pt_vec3_sub(corners[2], corners[0]);
    const pt_vec3 across = pt_vec3_cross(direction, second);
    const float volume = pt_vec3_dot(first, across);
    if (volume == 0) {
        return -1;
    }
    const pt_vec3 offset = pt_vec3_sub(from, corners[0]);
    const pt_vec3 lever = pt_vec3_cross(offset, first);
    const float u = pt_vec3_dot(offset, across) / volume;
    const float v = pt_vec3_dot(direction, lever) / volume;
    const bool inside = u >= -margin && v >= -margin && u + v <= 1 + margin;
    return inside ? pt_vec3_dot(second, lever) / volume : -1;
}

/* The point with these weights of the corners. */
static inline pt_vec3 pt_triangle_point(const pt_vec3 corners[3], const float barycentric[3])
{
    pt_vec3 position = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        position = pt_vec3_mul_add(position, corners[i], barycentric[i]);
    }
    return position;
}

/* The corners' weights for the foot of the perpendicular from a point. False if that is outside. */
static inline bool pt_triangle_project(const pt_vec3 corners[3], pt_vec3 point, float barycentric[3])
{
    const pt_vec3 normal =
        pt_vec3_cross(pt_vec3_sub(corners[1], corners[0]), pt_vec3_sub(corners[2], corners[0]));
    float sum = 0;
    for (int i = 0; i < 3; i++) {
        const pt_vec3 a = pt_vec3_sub(corners[(i + 1) % 3], point);
        const pt_vec3 b = pt_vec3_sub(corners[(i + 2) % 3], point);
        barycentric[i] = pt_vec3_dot(pt_vec3_cross(a, b), normal);
        if (barycentric[i] <= 0) {
            return false;
        }
        sum += barycentric[i];
    }
    for (int i = 0; i < 3; i++) {
        barycentric[i] /= sum;
    }
    return true;
}

/* Returns the distance to the triangle's nearest point, and sets the corners' weights for that point. */
static inline float pt_triangle_distance(const pt_vec3 corners[3], pt_vec3 point, float barycentric[3])
{
    if (pt_triangle_project(corners, point, barycentric)) {
        return pt_vec3_distance(pt_triangle_point(corners, barycentric), point);
    }
    float nearest = INFINITY;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3;
        const float factor = pt_segment_nearest_factor(corners[i], corners[next], point);
        const float distance = pt_vec3_distance(pt_vec3_lerp(corners[i], corners[next], factor), point);
        if (distance < nearest) {
            nearest = distance;
            barycentric[i] = 1 - factor;
            barycentric[next] = factor;
            barycentric[(i + 2) % 3] = 0;
        }
    }
    return nearest;
}

#endif
