/* Exporters leave out the constraints that hold a rig together. What is left may be a body in loose parts:
 * Rigify's deform bones in several trees, feet that hang from the root as IK targets, or a pelvis and a spine
 * that meet only on the floor. */
#ifndef PT_HUMANOID_DETACHED_PARTS_H
#define PT_HUMANOID_DETACHED_PARTS_H

#include "base/arena.h"
#include "model/armature.h"

typedef struct pt_part_attachments {
    int *parents;  /* for each bone: where it belongs, which for most is where it is */
    bool is_named; /* names tell that it is a creature; otherwise it may be a machine, whose parts are free */
} pt_part_attachments;

/* From names and shape, once the armature knows which bones deform. The parents are in the arena. False if
 * memory runs out. */
bool pt_detached_parts_find(pt_part_attachments *joining, const pt_armature *armature, pt_arena *arena);

#endif
