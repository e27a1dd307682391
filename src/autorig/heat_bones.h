/* Which bones give heat, and the line segments that stand for them. */
#ifndef PT_AUTORIG_HEAT_BONES_H
#define PT_AUTORIG_HEAT_BONES_H

#include "autorig/aabb_tree.h"
#include "rig/skeleton.h"

typedef enum pt_heat_role {
    PT_HEAT_NONE,
    PT_HEAT_GUESS,  /* unless its name or its place outside the mesh shows it to be a helper */
    PT_HEAT_LIKELY, /* unless it is a root outside the mesh */
    PT_HEAT_ALWAYS,
} pt_heat_role;

/* In the shell's space. */
typedef struct pt_heat_segment {
    int bone;
    pt_vec3 from, to;
} pt_heat_segment;

typedef struct pt_heat_bones {
    const pt_heat_segment *segments; /* by rising bone; one may have several */
    int count;
} pt_heat_bones;

/* The skeleton is in the space of the shell's soup, and has a role for each bone. If the mesh holds none, all
 * are taken. False if memory runs out. */
bool pt_heat_bones_build(pt_heat_bones *laid, const pt_skeleton *rest, const pt_heat_role *roles,
                         const pt_aabb_tree *tree, pt_arena *arena);

#endif
