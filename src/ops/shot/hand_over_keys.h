/* Keying hand-overs: see ops/shot/holders.h. */
#ifndef PT_OPS_SHOT_HAND_OVER_KEYS_H
#define PT_OPS_SHOT_HAND_OVER_KEYS_H

#include "model/document.h"

/* From this time until the next hand-over, the holder carries the bone; with a NULL holder, nothing does. The
 * bone's object must play an action with keys. Call pt_hand_overs_refresh next. */
pt_status pt_hand_over(const pt_document **document, pt_bone_handle bone, const pt_bone_handle *holder,
                       float time, pt_error *error);

/* Gives a bone of a child object a constraint that carries the bone as the object's parent does, in every
 * action, but which hand-overs can switch off. `placement` is the object's, in its parent's space. */
pt_status pt_hand_over_add_parent(const pt_document **document, pt_bone_handle bone, pt_bone_handle parent,
                                  const pt_affine *placement, pt_error *error);

#endif
