/* Applying a rig edit to a document, with everything that depends on the bones. */
#ifndef PT_OPS_RERIG_RERIG_H
#define PT_OPS_RERIG_RERIG_H

#include "model/document.h"
#include "ops/rerig/edit_bones.h"
#include "ops/rerig/rerig_report.h"

/* Applies an edit of an object's armature to every object that has the armature. Meshes and props stay in
 * place at rest; poses, constraints, actions and stored poses are remapped. The edit may gain nodes. The
 * report starts zeroed, and the caller releases its names. A failure may leave the document half changed. */
pt_status pt_document_rerig(const pt_document **document, int object, pt_rig_edit *edit,
                            pt_rerig_report *report, pt_error *error);

/* pt_document_rerig for an edit that deletes nothing, and so has nothing to report. */
pt_status pt_document_rerig_unreported(const pt_document **document, int object, pt_rig_edit *edit,
                                       pt_error *error);

#endif
