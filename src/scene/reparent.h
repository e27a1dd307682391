/* Giving bones other parents, while everything stays where it is, at rest and in every action. */
#ifndef PT_REPARENT_H
#define PT_REPARENT_H

#include "scene/document.h"

/* Keys the bones that have got other parents anew, in each action of the object's armature. `old` is the
 * document from before, with the same bone names and actions. */
pt_status pt_document_keep_motion(const pt_document **document, const pt_document *old, int object,
                                  pt_error *error);

/* `parents` has one for each bone of the object's armature, and makes no loop. A bone whose two parents are
 * ever scaled unevenly gets two nodes above it, as rig/transfer.h tells. A failure may leave the document
 * half changed. */
pt_status pt_document_reparent(const pt_document **document, int object, const int *parents, pt_error *error);

/* Makes the actions of a later file fit an object that has all its joints, although the loose parts of one
 * have been joined and those of the other have not, or in another way. The file's first object gets the
 * object's parents, and the object gets any stretch nodes that it lacks. Does nothing for another rig. */
pt_status pt_document_match_parents(const pt_document **document, int object, const pt_document **added,
                                    pt_error *error);

#endif
