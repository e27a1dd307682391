/* Baking everything that moves an object into plain curves. Each function gives a new reference to a block.
 * `progress` may be NULL, and the caller finishes it. */
#ifndef PT_EVAL_BAKE_H
#define PT_EVAL_BAKE_H

#include "base/progress.h"
#include "model/document.h"

typedef enum pt_baked_springs { PT_BAKE_SPRINGS, PT_BAKE_WITHOUT_SPRINGS } pt_baked_springs;

/* Samples the object's current action at each frame, key and jump, with its constraints, pins and frozen
 * joints but not its unkeyed edits. The objects that it follows play too, to their end. The curves key its
 * rig's constraints, and any baked springs, at zero influence, so that these do not act twice. */
pt_status pt_bake(const pt_document *document, int object, double fps, pt_baked_springs springs,
                  const pt_progress *progress, const pt_curve **curves, pt_error *error);

/* How one object moves, in curves that use only glTF's interpolations. */
typedef struct pt_baked {
    const pt_curve *curves; /* link: its action's own, if nothing else moves its bones */

    /* link: a translation, a rotation and a scale for each segment joint of each B-Bone, in the armature's
     * order. A curve that stays at rest has no keys. */
    const pt_curve *segment_curves;
} pt_baked;

/* Bakes each object, as the document plays. See eval/assign_actions.h for choosing what it plays. */
pt_status pt_bake_scene(const pt_document *document, const pt_progress *progress, const pt_baked **baked,
                        pt_error *error);

/* pt_bake_scene for the pose at one time, as one key at 0. */
pt_status pt_bake_pose(const pt_document *document, float time, const pt_baked **baked, pt_error *error);

#endif
