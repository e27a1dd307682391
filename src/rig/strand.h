/* Strands: the runs of joints that curl as one, such as a finger, a spine or a tail. */
#ifndef PT_RIG_STRAND_H
#define PT_RIG_STRAND_H

#include "base/arena.h"
#include "model/armature.h"

/* How far each bone rotates for each radian of a curl or a spread, as rotation vectors in the bones' own
 * spaces. */
typedef struct pt_strand_rates {
    const pt_armature *armature;
    pt_vec3 *vectors;
    pt_affine *rest; /* each bone at rest, in the body's own space */
    float *reach;    /* the longest path along the deforming joints below each bone */
} pt_strand_rates;

/* No bone rotates at first. False if memory runs out. */
bool pt_strand_rates_init(pt_strand_rates *rates, const pt_armature *armature, pt_arena *arena);

/* Adds the strand that has a joint, or for a hand or paw each of its digits. The rates along a strand sum to
 * 1. `axis` is PT_BEND, PT_TWIST or PT_SIDE. False if the joint has no strand. */
bool pt_strand_rates_add_curl(pt_strand_rates *rates, int joint, int axis);

/* Adds the digits of the hand or paw that a joint belongs or leads to. Neighbours part at a rate of 1. False
 * if there are not two digits. */
bool pt_strand_rates_add_spread(pt_strand_rates *rates, int joint);

#endif
