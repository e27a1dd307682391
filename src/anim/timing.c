#include "anim/timing.h"

/* Fractions of the time between the keys. */
static const float ANTICIPATION_PEAK = 0.25F;
static const float OVERSHOOT_PEAK = 0.7F;

static float effective_ease(pt_easing easing, pt_interpolation mode)
{
    const bool rests = mode == PT_EASE || easing.overshoot != 0;
    return easing.ease == 0 && rests ? 1 : easing.ease;
}

pt_timing pt_timing_of(const pt_curve *curve, int key)
{
    const pt_easing start = pt_curve_easing(curve, key, PT_TANGENT_OUT);
    const pt_easing end = pt_curve_easing(curve, key + 1, PT_TANGENT_IN);
    const pt_interpolation mode = pt_curve_mode(curve, key);
    pt_timing timing = {
        .count = 1, .start_ease = effective_ease(start, mode), .end_ease = effective_ease(end, mode)};
    if (start.overshoot != 0) {
        timing.knots[timing.count++] = (pt_timing_knot){ANTICIPATION_PEAK, -start.overshoot};
    }
    if (end.overshoot != 0) {
        timing.knots[timing.count++] = (pt_timing_knot){OVERSHOOT_PEAK, 1 + end.overshoot};
    }
    timing.knots[timing.count++] = (pt_timing_knot){1, 1};
    return timing;
}

/* The cubic that goes from `from` to `to` as u goes from 0 to 1, with those slopes per unit of u. */
typedef struct hermite_cubic {
    float from, from_slope, to, to_slope;
} hermite_cubic;

static float cubic_value(hermite_cubic cubic, float u)
{
    return cubic.from + (cubic.to - cubic.from) * u * u * (3 - 2 * u) +
           u * (u - 1) * ((u - 1) * cubic.from_slope + u * cubic.to_slope);
}

static float cubic_slope(hermite_cubic cubic, float u)
{
    return (cubic.to - cubic.from) * 6 * u * (1 - u) + (u - 1) * (3 * u - 1) * cubic.from_slope +
           u * (3 * u - 2) * cubic.to_slope;
}

typedef struct timing_piece {
    hermite_cubic cubic;
    float length; /* as a fraction of the whole */
    float u;
    bool is_first, is_last;
} timing_piece;

static timing_piece piece_at(const pt_timing *timing, float fraction)
{
    int knot = 0;
    while (knot < timing->count - 2 && fraction > timing->knots[knot + 1].fraction) {
        knot++;
    }
    const pt_timing_knot from = timing->knots[knot];
    const pt_timing_knot to = timing->knots[knot + 1];
    const float rise = to.progress - from.progress;
    const float from_slope = knot == 0 ? rise * (1 - timing->start_ease) : 0;
    const float to_slope = knot == timing->count - 2 ? rise * (1 - timing->end_ease) : 0;
    const float length = to.fraction - from.fraction;
    return (timing_piece){{from.progress, from_slope, to.progress, to_slope},
                          length,
                          (fraction - from.fraction) / length,
                          knot == 0,
                          knot == timing->count - 2};
}

float pt_timing_progress(const pt_timing *timing, float fraction)
{
    const timing_piece piece = piece_at(timing, fraction);
    return cubic_value(piece.cubic, piece.u);
}

float pt_timing_speed(const pt_timing *timing, float fraction)
{
    const timing_piece piece = piece_at(timing, fraction);
    return cubic_slope(piece.cubic, piece.u) / piece.length;
}

pt_tangent_weights pt_timing_tangent_weights(const pt_timing *timing, float fraction)
{
    const timing_piece piece = piece_at(timing, fraction);
    return (pt_tangent_weights){
        piece.is_first ? cubic_value((hermite_cubic){.from_slope = piece.length}, piece.u) : 0,
        piece.is_last ? cubic_value((hermite_cubic){.to_slope = piece.length}, piece.u) : 0};
}

pt_tangent_weights pt_timing_tangent_slopes(const pt_timing *timing, float fraction)
{
    const timing_piece piece = piece_at(timing, fraction);
    return (pt_tangent_weights){piece.is_first ? cubic_slope((hermite_cubic){.from_slope = 1}, piece.u) : 0,
                                piece.is_last ? cubic_slope((hermite_cubic){.to_slope = 1}, piece.u) : 0};
}
