/* From what a reader has found in a file to a document. */
#ifndef PT_OPS_CREATE_DOCUMENT_H
#define PT_OPS_CREATE_DOCUMENT_H

#include "model/imported_model.h"

/* A document of one object, at rest, that shares the model's blocks. Checks what no single part can: that
 * bindings fit their meshes and the armature, and that the whole is within the limits. Actions that share a
 * name get numbers. */
pt_status pt_document_create(pt_model *model, const char *name, const pt_document **document,
                             pt_error *error);

#endif
