/* Which bones move the skin. */
#ifndef MANNEQUIN_WEIGHTS_H
#define MANNEQUIN_WEIGHTS_H

#include "figure.h"

/* For a point on the left half. Where x is 0 only bones of the centre line have weight. */
pt_skin_weights pt_weights_at(pt_vec3 point);

#endif
