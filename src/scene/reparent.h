/* Actions that look as before, although joints have got other parents. */
#ifndef PT_REPARENT_H
#define PT_REPARENT_H

#include "scene/document.h"

/* Keys those joints anew in each action of the object's armature. `old` is the document from before, with the
 * same bone names and actions. */
pt_status pt_document_keep_motion(const pt_document **document, const pt_document *old, int object,
                                  pt_error *error);

#endif
