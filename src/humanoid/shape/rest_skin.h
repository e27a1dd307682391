/* A skin at rest, and its girth where a plane cuts it. */
#ifndef PT_HUMANOID_SHAPE_REST_SKIN_H
#define PT_HUMANOID_SHAPE_REST_SKIN_H

#include "base/vec3.h"

/* Triangles, sorted by the bone that has the most weight on each. */
typedef struct pt_rest_skin {
    int bone_count;
    const int *starts;      /* bone b has the triangles from starts[b] up to starts[b + 1] */
    const pt_vec3 *corners; /* three a triangle */
} pt_rest_skin;

/* A point inside the skin, and two orthonormal directions that span a plane through it. */
typedef struct pt_slice_plane {
    pt_vec3 origin, u, v;
} pt_slice_plane;

/* The rectangle around a cross-section, in the plane's coordinates. */
typedef struct pt_girth {
    float centre_u, centre_v;
    float half_u, half_v;
    bool is_closed; /* the skin goes nearly all the way around */
} pt_girth;

static inline int pt_rest_skin_triangle_count(const pt_rest_skin *skin)
{
    return skin->starts[skin->bone_count];
}

/* Measures the innermost skin around the plane's origin, with any layer that clings to it. What hangs further
 * out, such as hair, a cape or a skirt, does not count, nor does a spike. Only the triangles of the flagged
 * bones are cut. False if too little skin is there. */
bool pt_rest_skin_girth(const pt_rest_skin *skin, const bool *uses_bone, const pt_slice_plane *plane,
                        pt_girth *girth);

#endif
