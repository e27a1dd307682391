/* A B-Bone's pose: how its curve differs from the one that its neighbours and its rest settings give. */
#ifndef PT_MODEL_BEND_H
#define PT_MODEL_BEND_H

enum { PT_BEND_WIDTH = 2 };

/* Each member is a property, and all are zero at rest. */
typedef struct pt_bend {
    float ease[PT_BEND_WIDTH];  /* at the head and the tail: added to the bone's ease */
    float roll[PT_BEND_WIDTH];  /* at the head and the tail: degrees of twist about the curve */
    float bulge[PT_BEND_WIDTH]; /* at the head and the tail: the scale across the curve, less 1 */

    /* The offsets of the two handles along the X and Z of the bone's `axes`, in lengths of the bone. */
    float curve_in[PT_BEND_WIDTH];
    float curve_out[PT_BEND_WIDTH];
} pt_bend;

#endif
