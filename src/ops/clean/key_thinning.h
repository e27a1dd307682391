/* One curve while keys are being dropped from it: which keys stay, and what the curve would be without those
 * between two of them. */
#ifndef PT_OPS_CLEAN_KEY_THINNING_H
#define PT_OPS_CLEAN_KEY_THINNING_H

#include "base/arena.h"
#include "model/curve.h"

typedef struct pt_thinned_curve {
    pt_curve curve;    /* a copy of the source, whose tangents are fitted as keys are dropped */
    bool *is_kept;     /* for each key; in the arena */
    bool is_still;     /* it has one value throughout the range, where its keys are already dropped */
    bool is_converted; /* a segment has got another interpolation */

    /* The chord: a curve of only the two keys that pt_thinned_curve_bridge chose. */
    pt_curve chord;
    int from, to;
} pt_thinned_curve;

/* Starts with all keys kept, except in a still curve. Segments between frames get the interpolation `mode`,
 * PT_LINEAR or PT_CUBIC. The caller releases the result, also on failure. False if memory runs out. */
bool pt_thinned_curve_open(pt_thinned_curve *thinned, const pt_curve *source, pt_time_range range,
                           pt_interpolation mode, pt_arena *arena);
void pt_thinned_curve_release(pt_thinned_curve *thinned);

/* Whether a key must stay because the curve jumps, eases or changes its interpolation there. */
bool pt_thinned_curve_needs_key(const pt_thinned_curve *thinned, int key);

/* Sets the chord from one key to a later one, and fits a cubic chord's tangents to the keys between them.
 * There is no chord if no key lies between them. */
void pt_thinned_curve_bridge(pt_thinned_curve *thinned, int from, int to);

/* The chord's value. False, with the value untouched, if no chord spans the time. */
bool pt_thinned_curve_sample_chord(const pt_thinned_curve *thinned, float time, float *value);

/* Drops the keys that the chord bridges. */
void pt_thinned_curve_accept_chord(pt_thinned_curve *thinned);

/* Replaces *curve, which is the source, unless nothing has changed. False if memory runs out. */
bool pt_thinned_curve_store(const pt_thinned_curve *thinned, pt_curve *curve);

#endif
