/* Axis-aligned bounding boxes. */
#ifndef PT_BASE_BOX_H
#define PT_BASE_BOX_H

#include "base/vec3.h"

typedef struct pt_box {
    pt_vec3 low, high;
} pt_box;

#define PT_BOX_EMPTY ((pt_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool pt_box_is_empty(const pt_box *box)
{
    return box->low.x > box->high.x;
}

/* Points that are not finite are skipped. */
static inline void pt_box_include(pt_box *box, pt_vec3 point)
{
    if (pt_vec3_is_finite(point)) {
        box->low = pt_vec3_min(point, box->low);
        box->high = pt_vec3_max(point, box->high);
    }
}

static inline pt_vec3 pt_box_centre(const pt_box *box)
{
    return pt_vec3_lerp(box->low, box->high, 0.5F);
}

/* 0 for an empty box. */
static inline float pt_box_longest_side(const pt_box *box)
{
    const pt_vec3 sides = pt_vec3_sub(box->high, box->low);
    return pt_maxf(pt_maxf(sides.x, sides.y), pt_maxf(sides.z, 0));
}

#endif
