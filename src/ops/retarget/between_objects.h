/* Using one object's actions and stored poses on another object, whose rig the keys may not fit. */
#ifndef PT_OPS_RETARGET_BETWEEN_OBJECTS_H
#define PT_OPS_RETARGET_BETWEEN_OBJECTS_H

#include "ops/retarget/retargeter.h"

/* A new reference to curves that pose the character as a stored pose poses its owner. A pose of some joints
 * stays a pose of those joints, and a pose that is unrelated to the character is returned unchanged. */
pt_status pt_retarget_stored_pose(const pt_document *source, int pose, pt_object_ref character,
                                  const pt_curve **curves, pt_error *error);

/* A new block of curves that move an object as one of its document's actions moves the action's owner. */
pt_status pt_retarget_own_action(const pt_document *document, int action, int object, const pt_curve **curves,
                                 pt_error *error);

#endif
