/* The way out for a limb that goes into or through a box. The nearest face is no guide there: a hand that is
 * pushed through a table's top is nearest to its underside. So the limb leaves by the face that it came in
 * by, unless it came in so near an edge that it slips off. */
#ifndef PT_HUMANOID_NATURAL_CLEARANCE_PIERCING_H
#define PT_HUMANOID_NATURAL_CLEARANCE_PIERCING_H

#include "humanoid/natural/clearance_model.h"

typedef struct pt_piercing {
    int solid; /* the box that the limb enters first */
    pt_vec3 direction;

    /* For each sphere: whether it has to leave in that direction, and how far its centre is from being out.
     */
    bool is_caught[PT_MAX_LIMB_SPHERES];
    float depths[PT_MAX_LIMB_SPHERES];
} pt_piercing;

/* `centres` has a point for each of the model's spheres. Boxes that adjoin count as one. */
void pt_piercing_find(pt_piercing *piercing, const pt_clearance_model *model, const pt_vec3 *centres);

#endif
