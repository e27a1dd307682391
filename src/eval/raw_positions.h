/* Whether an array's raw positions still describe what an object does. */
#ifndef PT_EVAL_RAW_POSITIONS_H
#define PT_EVAL_RAW_POSITIONS_H

#include "model/document.h"

/* NULL if the action has no raw positions, or if unkeyed edits, or the pins, poles, frozen joints or
 * constraints that were made for it, take the object away from them. The action may be PT_NO_ACTION. */
static inline const pt_raw_motion *pt_action_raw_motion(const pt_document *document, int object, int action)
{
    const pt_object *own = &document->objects[object];
    const pt_raw_motion *raw = action == PT_NO_ACTION ? NULL : document->actions[action].raw;
    const bool is_posed = own->action == action && pt_object_has_edits(own);
    return raw && !is_posed && !pt_object_has_scope_for(own, action) ? raw : NULL;
}

#endif
