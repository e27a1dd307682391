/* The uneven scale in a matrix. A transform scales only along its own axes, so it takes two to give a scale
 * along any others: the first turns to those axes and scales, and the second turns back. */
#ifndef PT_OPS_RERIG_STRETCH_H
#define PT_OPS_RERIG_STRETCH_H

#include "base/affine.h"

typedef struct pt_stretch {
    pt_transform scaling, turn_back;
} pt_stretch;

/* The symmetric factor S of the polar decomposition M = S R. Of the many axes that give S, it takes those
 * nearest to `axes`, so that they change little from one frame to the next. */
pt_stretch pt_stretch_of(const pt_affine *matrix, pt_quat axes);

pt_affine pt_stretch_matrix(const pt_stretch *stretch);

#endif
