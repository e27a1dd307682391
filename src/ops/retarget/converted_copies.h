/* Converted copies. An object whose rig does not fit another object's action plays a retargeted copy, called
 * "ACTION.OBJECT". The copy follows its original until the user edits or renames the copy. */
#ifndef PT_OPS_RETARGET_CONVERTED_COPIES_H
#define PT_OPS_RETARGET_CONVERTED_COPIES_H

#include "model/document.h"

/* If the action names this object's bones but does not fit them, replaces *action with the converted copy,
 * which is made on first use. Warns if that copy does not follow the action. */
pt_status pt_retarget_action_to_object(const pt_document **document, int object, int *action,
                                       const pt_reporter *warnings, pt_error *error);

/* For an edit that led from `before` to *document: converts again the copies whose original has changed. A
 * copy that the edit changed, or that can no longer be converted, stops following, with a warning. */
pt_status pt_update_converted_copies(const pt_document **document, const pt_document *before,
                                     const pt_reporter *warnings, pt_error *error);

#endif
