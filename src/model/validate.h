/* The invariants of a document. Everything that is read from a file is checked here. */
#ifndef PT_MODEL_VALIDATE_H
#define PT_MODEL_VALIDATE_H

#include "model/document.h"

/* Checks that a surface's arrays fit one another, and its indices and weights are in range. */
pt_status pt_validate_surface(const pt_surface *surface, pt_error *error);

/* Checks that an object's bindings fit their meshes and its armature, and are within the limit on triangles.
 * No vertex is read: eval/check_skins.h checks the weights. */
pt_status pt_validate_bindings(const pt_armature *armature, const pt_binding *bindings, pt_error *error);

/* Checks everything except the contents of the surfaces, and loops of constraints, which
 * eval/dependency_graph.h finds. */
pt_status pt_validate_document(const pt_document *document, pt_error *error);

/* After an action has changed: checks that no strip of that action now ends past the time limit. */
pt_status pt_validate_strip_lengths(const pt_document *document, pt_error *error);

#endif
