/* Bringing a face's keys to another character. Morphs and expressions are matched by name
 * (anim/face/names.h), whatever their meshes are called and whatever their order. */
#ifndef PT_OPS_RETARGET_FACE_MATCH_H
#define PT_OPS_RETARGET_FACE_MATCH_H

#include "base/error.h"
#include "model/action.h"
#include "model/object.h"

/* Gives `curves`, which have been retargeted from `source` and have no face curves, the keys of its morphs,
 * expressions and gaze. `theirs` is the source's block of bindings. False if memory runs out. */
bool pt_carry_face_curves(const pt_curve *source, const pt_binding *theirs, const pt_object *ours,
                          const pt_curve **curves);

/* Whether any of a block of actions keys a morph or an expression that the character has. */
bool pt_actions_key_face_of(const pt_action *actions, const pt_binding *theirs, const pt_object *ours);

/* Warns of the morphs and expressions that `count` actions move and the character lacks, and of a gaze where
 * it has no eyes. */
void pt_warn_of_unmatched_face(const pt_action *actions, int count, const pt_binding *theirs,
                               const pt_object *ours, const pt_reporter *warnings);

#endif
