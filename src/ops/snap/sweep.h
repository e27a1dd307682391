/* How far one patch can move in a straight line before it touches another. */
#ifndef PT_OPS_SNAP_SWEEP_H
#define PT_OPS_SNAP_SWEEP_H

#include "ops/snap/patch.h"

/* The distance along a unit direction to the first contact, exact for corners and edges alike, or INFINITY.
 * It is negative where the patches overlap already; an overlap deeper than `max_depth` is no contact. */
float pt_patch_sweep(pt_patch moving, pt_patch fixed, pt_vec3 direction, float max_depth,
                     pt_patch_memory *memory);

#endif
