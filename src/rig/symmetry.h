/* An armature's left and right: the plane between them, and which joints are twins. */
#ifndef PT_RIG_SYMMETRY_H
#define PT_RIG_SYMMETRY_H

#include "rig/skeleton.h"

typedef struct pt_symmetry {
    pt_vec3 left; /* unit, in the armature's space */
    float middle; /* the mirror is the plane this far that way */
    int *twins; /* for each bone its joint on the other side; itself on the middle line, or if it has none */
} pt_symmetry;

/* Pairs joints by their roles, then by name, and the others by their places at rest. False if memory runs
 * out. */
bool pt_symmetry_find(pt_symmetry *sides, const pt_armature *armature, pt_arena *arena);

/* These take a point of the armature's space. The first is negative on the right. */
static inline float pt_symmetry_offset(const pt_symmetry *sides, pt_vec3 point)
{
    return pt_vec3_dot(point, sides->left) - sides->middle;
}

static inline pt_vec3 pt_symmetry_reflect(const pt_symmetry *sides, pt_vec3 point)
{
    return pt_vec3_mul_add(point, sides->left, -2 * pt_symmetry_offset(sides, point));
}

#endif
