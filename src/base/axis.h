/* Snapping a direction to a coordinate axis. */
#ifndef PT_BASE_AXIS_H
#define PT_BASE_AXIS_H

#include "base/vec3.h"

/* The unit vector along X, Y or Z, of either sign, that is nearest to `v`. The zero vector stays zero. */
static inline pt_vec3 pt_nearest_axis(pt_vec3 v)
{
    pt_vec3 nearest = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const float along = pt_vec3_dot(v, pt_vec3_axis(axis));
        if (fabsf(along) > pt_vec3_dot(v, nearest)) {
            nearest = pt_vec3_scale(pt_vec3_axis(axis), copysignf(1, along));
        }
    }
    return nearest;
}

#endif
