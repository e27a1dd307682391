/* One curve while keys are being dropped from it: which keys stay, and what the curve would be without those
 * between two of them. */
#ifndef PT_OPS_CLEAN_KEY_THINNING_H
#define PT_OPS_CLEAN_KEY_THINNING_H

#include "base/arena.h"
#include "base/simd128.h"
#include "model/curve.h"

/* A linear or cubic chord of a transform's curve, in a form that is quick to sample. */
typedef struct pt_quick_chord {
    float start,
        rate;  /* the time of its first key, and the reciprocal of its span; 0 if the chord is no such */
    float arc; /* for a slerp, half of its angle; otherwise 0 */
    pt_float4 terms[4]; /* the two ends of a slerp, or else the coefficients of a polynomial */
} pt_quick_chord;

/* Good to 1e-5 up to a quarter turn. */
static inline float pt_quick_sine(float angle)
{
    const float square = angle * angle;
    return angle * (1 + square * (-1 / 6.0F + square * (1 / 120.0F +
                                                        square * (-1 / 5040.0F + square * (1 / 362880.0F)))));
}

/* A rotation is not unit. */
static inline pt_float4 pt_quick_chord_value(const pt_quick_chord *chord, float fraction)
{
    const pt_float4 *terms = chord->terms;
    if (chord->arc > 0) {
        return terms[0] * pt_quick_sine(chord->arc * (1 - fraction)) +
               terms[1] * pt_quick_sine(chord->arc * fraction);
    }
    return terms[0] + (terms[1] + (terms[2] + terms[3] * fraction) * fraction) * fraction;
}

typedef struct pt_thinned_curve {
    pt_curve curve;    /* a copy of the source, whose tangents are fitted as keys are dropped */
    bool *is_kept;     /* for each key; in the arena */
    bool is_still;     /* it has one value throughout the range, where its keys are already dropped */
    bool is_converted; /* a segment has got another interpolation */

    /* The chord: a curve of only the two keys that pt_thinned_curve_bridge chose. */
    pt_curve chord;
    pt_quick_chord quick;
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
