/* Converting an action for another rig that has the same bones, whatever its units, axes and parent frames.
 */
#ifndef PT_OPS_RETARGET_KEY_CONVERSION_H
#define PT_OPS_RETARGET_KEY_CONVERSION_H

#include "model/action.h"
#include "ops/retarget/rig_comparison.h"

/* How a character bone follows its twin. */
typedef struct pt_bone_conversion {
    pt_transform frame;    /* the bone's space, in the twin's space */
    pt_vec3 shift;         /* added to the translation, if the translation is measured from the rests */
    bool scales_from_rest; /* otherwise the scale keys are absolute */
} pt_bone_conversion;

/* Borrows the comparison, and lives in an arena. */
typedef struct pt_key_conversion {
    const pt_rig_comparison *rigs;
    pt_bone_conversion *bones; /* by our bone */
} pt_key_conversion;

/* False if memory runs out. */
bool pt_key_conversion_plan(pt_key_conversion *conversion, const pt_rig_comparison *rigs, pt_arena *arena);

/* The matrix from the parent space of a bone's twin to the bone's parent space. `locals` poses the source, or
 * is NULL for its rest. */
pt_affine pt_key_conversion_parent(const pt_key_conversion *conversion, int bone, const pt_transform *locals);

/* Whether pt_key_conversion_parent depends on a source bone that moves. `moves` has a flag for each source
 * bone. */
bool pt_key_conversion_parent_moves(const pt_key_conversion *conversion, int bone, const bool *moves);

/* A new block of converted curves, which keep their key times, and retain the values that need no change. A
 * mix, and a bone whose moving ancestors differ from its twin's, are sampled at each of `times` instead. NULL
 * if memory runs out. */
const pt_curve *pt_key_conversion_apply(const pt_key_conversion *conversion, const pt_action *actions,
                                        const pt_action *action, const float *times);

#endif
