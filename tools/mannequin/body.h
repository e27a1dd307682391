/* The sculpture of the whole figure, in its T-pose. */
#ifndef MANNEQUIN_BODY_H
#define MANNEQUIN_BODY_H

#include "field.h"

float pt_body_distance(pt_vec3 point);

/* The longest edge that the mesh may have near a point of the left side. */
float pt_body_edge_limit(pt_vec3 point);

#endif
