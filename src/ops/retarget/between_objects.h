/* Using one object's actions and stored poses on another, whose rig their keys may not fit. */
#ifndef PT_OPS_RETARGET_BETWEEN_OBJECTS_H
#define PT_OPS_RETARGET_BETWEEN_OBJECTS_H

#include "ops/retarget/retargeter.h"

/* A new reference to curves that do on the character what one of a document's stored poses does on its owner.
 * A pose of some joints stays one of those joints, and one that has nothing to do with the character stays as
 * it is. */
pt_status pt_retarget_stored_pose(const pt_document *source, int pose, pt_object_ref character,
                                  const pt_curve **curves, pt_error *error);

/* If the action names this object's bones but does not fit them, replaces *action with a copy that does,
 * called "ACTION.OBJECT". That is made the first time. */
pt_status pt_retarget_action_to_object(const pt_document **document, int object, int *action,
                                       pt_error *error);

#endif
