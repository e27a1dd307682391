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

/* What a unit of extra speed at the start, and at the end, adds to a motion. Neither reaches past the nearest
 * turning point. */
typedef struct pt_tangent_weights {
    float start, end;
} pt_tangent_weights;

pt_tangent_weights pt_timing_tangent_weights(const pt_timing *timing, float fraction);

/* Their derivatives by the fraction. */
pt_tangent_weights pt_timing_tangent_slopes(const pt_timing *timing, float fraction);

#endif
