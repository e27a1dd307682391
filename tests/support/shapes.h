/* Where a document's vertices are, to tell whether an edit has moved them. */
#ifndef SHAPES_H
#define SHAPES_H

#include "support/rigs.h"

/* Every vertex of every object at a time, in its mesh's own order: a block of x, y and z. */
const float *shape_at(desk *made, float time);
const float *shape_at_rest(desk *made);

/* The farthest that a vertex has moved. It releases the second. */
float shape_change(const float *before, const float *after);

#endif
