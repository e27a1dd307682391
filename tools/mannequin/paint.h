/* The colour of the skin: warm clay, deeper in its hollows. */
#ifndef MANNEQUIN_PAINT_H
#define MANNEQUIN_PAINT_H

#include "base/vec3.h"

/* sRGB, 0..255, for a point on the left half of the body. */
pt_vec3 pt_paint_at(pt_vec3 point, pt_vec3 normal);

#endif
