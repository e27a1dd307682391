/* The non-uniform scale in a matrix. A transform scales only along its own axes, so a scale along other axes
 * takes two: the first rotates to those axes and scales, and the second rotates back. */
#ifndef PT_OPS_RERIG_STRETCH_H
#define PT_OPS_RERIG_STRETCH_H

#include "base/affine.h"

typedef struct pt_stretch {
    pt_transform scaling, inverse_axes;
} pt_stretch;

/* The symmetric factor S of the polar decomposition M = S R. Of the many axes that give S, the nearest to
 * `axes` are chosen, so that the axes change little from one frame to the next. */
pt_stretch pt_stretch_of(const pt_affine *matrix, pt_quat axes);

pt_affine pt_stretch_matrix(const pt_stretch *stretch);

#endif
