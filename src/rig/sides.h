/* Left and right. A character faces +Z in its model space, so its left is +X. */
#ifndef PT_SIDES_H
#define PT_SIDES_H

#include "base/buffer.h"
#include "rig/skeleton.h"

typedef struct pt_sides {
    float middle; /* the mirror is the plane where the armature's X is this */
    int *twins; /* for each bone its joint on the other side; itself on the middle line, or if it has none */
} pt_sides;

/* Pairs joints by name, and the others by their places at rest. False if memory runs out. */
bool pt_sides_find(pt_sides *sides, const pt_armature *armature, pt_arena *arena);

/* A point of the armature's space. */
static inline pt_vec3 pt_sides_reflect(const pt_sides *sides, pt_vec3 point)
{
    return (pt_vec3){2 * sides->middle - point.x, point.y, point.z};
}

/* Appends the name with its side changed, as "hand.R" for "hand.L" and "RightArm" for "LeftArm". False, with
 * nothing appended, if it tells of no side. */
bool pt_name_mirror(const char *name, pt_buffer *mirrored);

#endif
