/* Storing a pose in an action. The poses at the action's other keys stay as they are. */
#ifndef PT_ANIM_KEYING_H
#define PT_ANIM_KEYING_H

#include "anim/pose.h"

/* Keys, of the bones in a mask: every joint's rotation, the root's translation, each transform that is away
 * from rest, and whatever else the action animates on a bone. The paths of `edits` that the mask selects are
 * keyed too, so an object's and the scene's properties are keyed only if they are edited. The face is keyed
 * as anim/face/keys.h says. */
pt_status pt_action_key_pose(pt_action *action, const pt_pose *pose, const pt_curve *edits,
                             const pt_bone_mask *mask, float time, pt_error *error);

/* Keys one property alone, with the path and the one value of a curve. The curve then interpolates from its
 * own previous key, however distant. A rotation goes the way that its unkeyed edit among `edits` has turned.
 */
pt_status pt_action_key_property(pt_action *action, const pt_curve *value, const pt_curve *edits, float time,
                                 pt_error *error);

#endif
