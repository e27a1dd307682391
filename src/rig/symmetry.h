/* An armature's symmetry: the mirror plane, and which joints are left and right twins. */
#ifndef PT_RIG_SYMMETRY_H
#define PT_RIG_SYMMETRY_H

#include "rig/skeleton.h"

typedef struct pt_symmetry {
    pt_vec3 left; /* unit, in the armature's space */
    float middle; /* the plane's distance from the origin along `left` */
    int *twins;   /* for each bone its twin; the bone itself if it is on the centre line or unpaired */
} pt_symmetry;

/* Pairs joints by role, then by name, and the others by their rest positions. False if memory runs out. */
bool pt_symmetry_find(pt_symmetry *symmetry, const pt_armature *armature, pt_arena *arena);

/* The signed distance of a point in the armature's space from the plane; negative on the right. */
static inline float pt_symmetry_offset(const pt_symmetry *symmetry, pt_vec3 point)
{
    return pt_vec3_dot(point, symmetry->left) - symmetry->middle;
}

static inline pt_vec3 pt_symmetry_reflect(const pt_symmetry *symmetry, pt_vec3 point)
{
    return pt_vec3_mul_add(point, symmetry->left, -2 * pt_symmetry_offset(symmetry, point));
}

#endif
