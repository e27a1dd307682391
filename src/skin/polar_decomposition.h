/* What dual-quaternion skinning needs of a joint's matrix: the polar decomposition of its linear part. */
#ifndef PT_SKIN_POLAR_DECOMPOSITION_H
#define PT_SKIN_POLAR_DECOMPOSITION_H

#include "base/affine.h"

/* The linear part is handedness * rotation * stretch, where the stretch is symmetric and does not mirror. A
 * mirror is thus a point reflection, which favours no axis. */
typedef struct pt_polar_decomposition {
    pt_quat rotation;
    pt_vec3 stretch; /* xx, yy, zz */
    pt_vec3 shear;   /* yz, zx, xy */
    int handedness;  /* 1, or -1 if the matrix mirrors; 0 if it is singular, and so has no unique rotation */
} pt_polar_decomposition;

pt_polar_decomposition pt_polar_decompose(const pt_affine *m);

#endif
