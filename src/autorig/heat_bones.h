/* Which bones emit heat, and the line segments that stand for them. */
#ifndef PT_AUTORIG_HEAT_BONES_H
#define PT_AUTORIG_HEAT_BONES_H

#include "autorig/aabb_tree.h"
#include "rig/skeleton.h"

typedef enum pt_heat_role {
    PT_HEAT_NONE,
    PT_HEAT_GUESS,  /* emits, unless its name or its position outside the mesh marks it as a helper */
    PT_HEAT_LIKELY, /* emits, unless it is a root outside the mesh */
    PT_HEAT_ALWAYS,
} pt_heat_role;

/* In the welded mesh's space. */
typedef struct pt_heat_segment {
    int bone;
    pt_vec3 from, to;
} pt_heat_segment;

typedef struct pt_heat_bones {
    const pt_heat_segment *segments; /* in ascending order of bone; a bone may have several */
    int count;
} pt_heat_bones;

/* The skeleton is in the space of the mesh's source vertices, and `roles` has an entry for each bone. If the
 * mesh contains no bone, all but those with PT_HEAT_NONE emit. False if memory runs out. */
bool pt_heat_bones_build(pt_heat_bones *bones, const pt_skeleton *rest, const pt_heat_role *roles,
                         const pt_aabb_tree *tree, pt_arena *arena);

#endif
