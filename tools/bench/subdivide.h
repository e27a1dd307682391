/* Larger models of the same shape. */
#ifndef SUBDIVIDE_H
#define SUBDIVIDE_H

#include "model/document.h"

/* Cuts each triangle of the first object into four, with shared vertices and blended weights. Morph targets
 * are dropped. */
pt_status subdivide(const pt_document **document, pt_error *error);

#endif
