/* The body's surface, from sculpture to painted and weighted triangles. */
#ifndef MANNEQUIN_SKIN_H
#define MANNEQUIN_SKIN_H

#include "base/error.h"
#include "figure.h"

/* Adds the left half. Where two colours meet, each has its own vertex at the same position. */
pt_status pt_skin_add(pt_figure *figure, pt_error *error);

#endif
