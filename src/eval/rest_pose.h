/* Objects as they stand with nothing posing them. */
#ifndef PT_EVAL_REST_POSE_H
#define PT_EVAL_REST_POSE_H

#include "model/document.h"
#include "rig/skeleton.h"

/* Updated, in the world. False if memory runs out. */
bool pt_rest_skeleton(pt_skeleton *skeleton, const pt_document *document, int object, pt_arena *arena);

/* A new reference to the document with no action playing and blank poses. NULL if memory runs out. */
const pt_document *pt_document_at_rest(const pt_document *document);

#endif
