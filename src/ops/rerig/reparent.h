/* Reparenting bones while everything stays in place, at rest and in every action. */
#ifndef PT_OPS_RERIG_REPARENT_H
#define PT_OPS_RERIG_REPARENT_H

#include "model/document.h"

/* Rekeys the bones whose parents have changed, in each action of the object's armature. `old` is the document
 * from before the change, with the same bone names and actions. */
pt_status pt_document_keep_motion(const pt_document **document, const pt_document *old, int object,
                                  pt_error *error);

/* `parents` has an entry for each bone of the object's armature, and no loop. A bone whose old or new parent
 * is ever scaled unevenly gets two stretch nodes above it: see ops/rerig/parent_change.h. A failure may leave
 * the document half changed. */
pt_status pt_document_reparent(const pt_document **document, int object, const int *parents, pt_error *error);

#endif
