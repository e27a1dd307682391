/* Exporters leave out the constraints that hold a rig together, which may leave a body in detached parts:
 * Rigify's deform bones in several trees, feet that are parented to the root as IK targets, or a pelvis and a
 * spine that meet only on the floor. */
#ifndef PT_HUMANOID_DETACHED_PARTS_H
#define PT_HUMANOID_DETACHED_PARTS_H

#include "base/arena.h"
#include "model/armature.h"

typedef struct pt_part_attachments {
    int *parents;  /* for each bone its proposed parent, which is usually its present parent */
    bool is_named; /* names show that the rig is a creature; otherwise it may be a machine with free parts */
} pt_part_attachments;

/* Proposes parents from names and shape, once the armature knows which bones deform. The parents are in the
 * arena. False if memory runs out. */
bool pt_detached_parts_find(pt_part_attachments *attachments, const pt_armature *armature, pt_arena *arena);

#endif
