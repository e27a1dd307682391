/* Converting an action for another rig that has the same bones, whatever its units, axes and parent frames.
 */
#ifndef PT_OPS_RETARGET_KEY_CONVERSION_H
#define PT_OPS_RETARGET_KEY_CONVERSION_H

#include "model/action.h"
#include "ops/retarget/rig_comparison.h"

/* How one of our bones follows its twin. */
typedef struct pt_bone_conversion {
    pt_transform frame;    /* its space, in the twin's */
    pt_vec3 shift;         /* added to its translation, if that is measured from the rests */
    bool scales_from_rest; /* otherwise its keys say what its scale is */
} pt_bone_conversion;

/* Borrows the comparison, and lives in an arena. */
typedef struct pt_key_conversion {
    const pt_rig_comparison *rigs;
    pt_bone_conversion *bones; /* by our bone */
} pt_key_conversion;

/* False if memory runs out. */
bool pt_key_conversion_plan(pt_key_conversion *conversion, const pt_rig_comparison *rigs, pt_arena *arena);

/* From the parent space of a bone's twin to that of the bone, with their bones at these locals, or for NULL
 * at rest. */
pt_affine pt_key_conversion_parent(const pt_key_conversion *conversion, int bone, const pt_transform *locals);

/* Whether that depends on one of their bones that moves. `moves` has a flag for each. */
bool pt_key_conversion_parent_moves(const pt_key_conversion *conversion, int bone, const bool *moves);

/* key_conversion_curves.c: a new block of curves, which keep their keys and share them if they need no
 * change. A mix, and a bone that hangs from other moving bones than its twin, get a key at each time of a
 * block instead. NULL if memory runs out. */
const pt_curve *pt_key_conversion_apply(const pt_key_conversion *conversion, const pt_action *action,
                                        const float *times);

#endif
