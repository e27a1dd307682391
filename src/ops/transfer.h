/* Converting an action for another rig that has the same bones, whatever its units, axes and parent frames.
 */
#ifndef PT_TRANSFER_H
#define PT_TRANSFER_H

#include "anim/action.h"
#include "ops/rig_comparison.h"

/* How one of our bones follows its twin. */
typedef struct pt_bone_transfer {
    pt_transform frame; /* its space, in the twin's */
    bool is_relative;   /* it moves and scales from its own rest as the twin does from the twin's */
    pt_vec3 shift;      /* which adds this to its translation */
} pt_bone_transfer;

/* Borrows the comparison, and lives in an arena. */
typedef struct pt_transfer {
    const pt_rig_comparison *rigs;
    pt_bone_transfer *bones; /* by our bone */
} pt_transfer;

/* `is_posed` says that their rest is a moment of some motion, so that nothing is to be measured from it.
 * False if memory runs out. */
bool pt_transfer_plan(pt_transfer *transfer, const pt_rig_comparison *rigs, bool is_posed, pt_arena *arena);

/* From the parent space of a bone's twin to that of the bone, with their bones at these locals, or for NULL
 * at rest. */
pt_affine pt_transfer_parent(const pt_transfer *transfer, int bone, const pt_transform *locals);

/* Whether that depends on one of their bones that moves. `moves` has a flag for each. */
bool pt_transfer_parent_moves(const pt_transfer *transfer, int bone, const bool *moves);

/* transfer_keys.c: a new block of curves, which keep their keys and share them if they need no change. A mix,
 * and a bone that hangs from other moving bones than its twin, get a key at each time of a block instead.
 * NULL if memory runs out. */
const pt_curve *pt_transfer_action(const pt_transfer *transfer, const pt_action *action, const float *times);

#endif
