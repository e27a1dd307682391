/* What the rest of the program takes for granted about a document. Whatever is read from a file passes here.
 */
#ifndef PT_MODEL_VALIDATE_H
#define PT_MODEL_VALIDATE_H

#include "model/document.h"

/* That a surface's arrays fit one another, and its indices and weights are in range. */
pt_status pt_validate_surface(const pt_surface *surface, pt_error *error);

/* That an object's bindings fit their meshes and its armature, and are within the limit on triangles. No
 * vertex is read: eval/check_skins.h checks the weights. */
pt_status pt_validate_bindings(const pt_armature *armature, const pt_binding *bindings, pt_error *error);

/* All but the contents of its surfaces, and loops of constraints, which eval/dependency_graph.h finds. */
pt_status pt_validate_document(const pt_document *document, pt_error *error);

/* After an action has changed: that no strip of it now ends past the limit. */
pt_status pt_validate_strip_lengths(const pt_document *document, pt_error *error);

#endif
