/* Objects in their rest pose. */
#ifndef PT_EVAL_REST_POSE_H
#define PT_EVAL_REST_POSE_H

#include "model/document.h"
#include "rig/skeleton.h"

/* An object's skeleton at rest, updated and placed in the world. False if memory runs out. */
bool pt_rest_skeleton(pt_skeleton *skeleton, const pt_document *document, int object, pt_arena *arena);

/* A new reference to the document with no current actions, unkeyed edits, targets or joint settings. NULL if
 * memory runs out. */
const pt_document *pt_document_at_rest(const pt_document *document);

#endif
