/* The timing of a motion between two keys: its progress along the way, from 0 to 1, at each fraction of the
 * time. Anticipation takes it below 0, and overshoot above 1. */
#ifndef PT_ANIM_TIMING_H
#define PT_ANIM_TIMING_H

#include "model/curve.h"

enum { PT_MAX_TIMING_KNOTS = 4 };

typedef struct pt_timing_knot {
    float fraction, progress;
} pt_timing_knot;

/* A cubic from each knot to the next. The knots between the ends are turning points, so no cubic has one. */
typedef struct pt_timing {
    int count;
    pt_timing_knot knots[PT_MAX_TIMING_KNOTS];
    float start_ease, end_ease;
} pt_timing;

/* The timing from a key to the next. */
pt_timing pt_timing_of(const pt_curve *curve, int key);

float pt_timing_progress(const pt_timing *timing, float fraction);

/* The derivative of the progress by the fraction. */
float pt_timing_speed(const pt_timing *timing, float fraction);

/* The cubic that goes from `from` to `to` as u goes from 0 to 1, with those slopes per unit of u. */
typedef struct pt_hermite {
    float from, from_slope, to, to_slope;
} pt_hermite;

static inline float pt_hermite_value(pt_hermite cubic, float u)
{
    return cubic.from + (cubic.to - cubic.from) * u * u * (3 - 2 * u) +
           u * (u - 1) * ((u - 1) * cubic.from_slope + u * cubic.to_slope);
}

static inline float pt_hermite_slope(pt_hermite cubic, float u)
{
    return (cubic.to - cubic.from) * 6 * u * (1 - u) + (u - 1) * (3 * u - 1) * cubic.from_slope +
           u * (3 * u - 2) * cubic.to_slope;
}

#endif
