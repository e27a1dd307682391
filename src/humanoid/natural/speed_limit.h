/* Keeps a drag from popping. Where the solved pose jumps, as when a hand passes to the other side of the
 * trunk, the skeleton goes only part of the way there, and catches up in the next moves. */
#ifndef PT_HUMANOID_NATURAL_SPEED_LIMIT_H
#define PT_HUMANOID_NATURAL_SPEED_LIMIT_H

#include "model/joint_targets.h"
#include "rig/skeleton.h"

typedef struct pt_speed_limit {
    const pt_transform *previous; /* the local transforms before this move */
    const pt_transform *start;    /* and before the drag */
    float unit;                   /* a leg's length in the world, and the unit of the next two */
    float stride;                 /* of the target in this move */
    float to_start;               /* of the target from its start, where no lag may be left */

    int dragged_joint;
    int held_count;
    int held_joints[4]; /* the hands and feet whose positions matter */
} pt_speed_limit;

/* The skeleton has the solved pose, and is left updated. False if memory runs out. */
bool pt_speed_limit_apply(pt_skeleton *skeleton, pt_ik_rig rig, const pt_speed_limit *limit, pt_arena *arena);

#endif
