/* Giving bones other parents, while everything stays where it is, at rest and in every action. */
#ifndef PT_OPS_RERIG_REPARENT_H
#define PT_OPS_RERIG_REPARENT_H

#include "model/document.h"

/* Keys the bones that have got other parents anew, in each action of the object's armature. `old` is the
 * document from before, with the same bone names and actions. */
pt_status pt_document_keep_motion(const pt_document **document, const pt_document *old, int object,
                                  pt_error *error);

/* `parents` has one for each bone of the object's armature, and makes no loop. A bone whose two parents are
 * ever scaled unevenly gets two nodes above it, as ops/rerig/parent_change.h tells. A failure may leave the
 * document half changed. */
pt_status pt_document_reparent(const pt_document **document, int object, const int *parents, pt_error *error);

#endif
