/* Which bones move the skin. */
#ifndef MANNEQUIN_WEIGHTS_H
#define MANNEQUIN_WEIGHTS_H

#include "figure.h"

/* For a point on the left half. Where x is 0 the two sides weigh the same. */
pt_skin_weights pt_weights_at(pt_vec3 point);

#endif
