/* Hand-overs. Each is a child-of constraint whose influence steps from 0 to 1 as its target takes a bone, and
 * back as the next holder takes the bone or the bone is let go. An object that is let go follows the keys of
 * its placement. */
#ifndef PT_OPS_HAND_OVERS_H
#define PT_OPS_HAND_OVERS_H

#include "model/document.h"

/* From this time until the next hand-over, the holder carries the bone; with a NULL holder, nothing does. The
 * bone's object must play an action with keys. Call pt_hand_overs_refresh next. */
pt_status pt_hand_over(const pt_document **document, pt_bone_handle bone, const pt_bone_handle *holder,
                       float time, pt_error *error);

/* Gives a bone of a child object a constraint that carries the bone as the object's parent does, in every
 * action, but which hand-overs can switch off. `placement` is the object's, in its parent's space. */
pt_status pt_hand_over_add_parent(const pt_document **document, pt_bone_handle bone, pt_bone_handle parent,
                                  const pt_affine *placement, pt_error *error);

/* The hand-over that carries a bone in a document from pt_document_at_time, or NULL. */
const pt_constraint *pt_hand_over_holding(const pt_document *animated, pt_bone_handle bone);

/* Whether an object is let go at this time of its current action. */
bool pt_hand_over_lets_go_at(const pt_document *document, int object, float time);

/* Sets the offset of each hand-over in the current actions, and the placement's key wherever an object is let
 * go, so that nothing jumps. Unkeyed edits count only for a hand-over at `now`. */
pt_status pt_hand_overs_refresh(const pt_document **document, float now, pt_error *error);

#endif
