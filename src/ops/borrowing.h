/* Using one object's actions and stored poses on another, whose rig their keys may not fit. */
#ifndef PT_BORROWING_H
#define PT_BORROWING_H

#include "scene/document.h"

/* A new reference to curves that do on this object what an action or a stored pose does on its owner. They
 * are its own if those fit. */
pt_status pt_borrow_curves(const pt_document *document, const pt_action *action, int object,
                           const pt_curve **curves, pt_error *error);

/* If the action names this object's bones but does not fit them, replaces *action with a copy that does,
 * called "ACTION.OBJECT". That is made the first time. */
pt_status pt_borrow_action(const pt_document **document, int object, int *action, pt_error *error);

#endif
