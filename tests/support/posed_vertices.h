/* Where a document's vertices are, to tell whether an edit has moved them. */
#ifndef POSED_VERTICES_H
#define POSED_VERTICES_H

#include "support/rigs.h"

/* Every vertex of every object at a time, in its mesh's own order: a block of x, y and z. A hidden mesh's are
 * 0. */
const float *vertices_at(fixture *made, float time);
const float *vertices_at_rest(fixture *made);

/* The farthest that a vertex has moved. Releases `after`. */
float vertices_max_distance(const float *before, const float *after);

#endif
