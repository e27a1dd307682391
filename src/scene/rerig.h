/* Changing an armature, or what it moves, under all that depends on it. */
#ifndef PT_RERIG_H
#define PT_RERIG_H

#include "scene/document.h"

/* pt_armature_infer_roles, for the bones that these packed bindings give vertices to. */
pt_status pt_infer_roles(pt_armature *armature, const pt_binding *bindings, pt_error *error);

/* Gives other bindings, which get shared, to every object that has this one's armature. Their surfaces must
 * be packed. */
pt_status pt_document_rebind(const pt_document **document, int object, const pt_binding *bindings,
                             pt_error *error);

#endif
