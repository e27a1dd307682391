/* Computes the slopes of keys that store none. */
#include <math.h>

#include "io/fbx/curve.h"

static const double MIN_SPAN = 1e-9; /* seconds */

/* The straight lines from the previous key and to the next key. A line past an end of the curve has span
 * 0. */
typedef struct key_chords {
    double rise_before, rise_after;
    double span_before, span_after;
} key_chords;

typedef struct key_slopes {
    double in, out;
} key_slopes;

static key_chords chords_at(const pt_fbx_curve *curve, int index)
{
    const pt_fbx_key *key = &curve->keys[index];
    key_chords chords = {0};
    if (index > 0) {
        chords.rise_before = (double)key->value - (double)key[-1].value;
        chords.span_before = fmax(key->time - key[-1].time, MIN_SPAN);
    }
    if (index < curve->count - 1) {
        chords.rise_after = (double)key[1].value - (double)key->value;
        chords.span_after = fmax(key[1].time - key->time, MIN_SPAN);
    }
    return chords;
}

/* Kochanek and Bartels' tension, continuity and bias. */
static key_slopes tcb_slopes(const pt_fbx_key *key, key_chords chords)
{
    const bool is_end = chords.span_before == 0 || chords.span_after == 0;
    const double tension_factor = (1 - (double)key->out_slope) / (is_end ? 1 : 2);
    const double continuity = (double)key->in_slope;
    const double before =
        tension_factor * (1 + (double)key->bias) * chords.rise_before / fmax(chords.span_before, MIN_SPAN);
    const double after =
        tension_factor * (1 - (double)key->bias) * chords.rise_after / fmax(chords.span_after, MIN_SPAN);
    return (key_slopes){(1 - continuity) * before + (1 + continuity) * after,
                        (1 + continuity) * before + (1 - continuity) * after};
}

/* Limits a slope so that neither Bezier handle passes the value of the key that it points to. */
static double without_overshoot(double slope, key_chords chords, double in_weight, double out_weight)
{
    if (chords.rise_before * chords.rise_after <= 0) {
        return 0;
    }
    const double limit = fmin(fabs(chords.rise_before) / (chords.span_before * in_weight),
                              fabs(chords.rise_after) / (chords.span_after * out_weight));
    return copysign(fmin(fabs(slope), limit), chords.rise_after);
}

/* A bias of 1 takes the slope of the chord after the key, and -1 that of the chord before. Past 5,
 * MotionBuilder adds a slope that does not depend on the chords. */
static double biased_slope(key_chords chords, double bias)
{
    const double excess = fmax(fabs(bias) - 5, 0);
    const double added = 40 * excess * excess;
    if (chords.span_before == 0 || chords.span_after == 0) {
        return (chords.rise_before + chords.rise_after) / (chords.span_before + chords.span_after) +
               copysign(added, bias);
    }
    const double before = chords.rise_before / chords.span_before;
    const double after = chords.rise_after / chords.span_after;
    const double bias_term = bias * (after - before) / 2;
    return (before + after) / 2 + bias_term + copysign(added, bias_term != 0 ? bias_term : bias);
}

static bool has_flat_chord(key_chords chords)
{
    return (chords.span_before > 0 && chords.rise_before == 0) ||
           (chords.span_after > 0 && chords.rise_after == 0);
}

static double auto_slope(const pt_fbx_key *key, key_chords chords, double in_weight, double bias_percent)
{
    if (key->flags & PT_FBX_CLAMP && has_flat_chord(chords)) {
        return 0;
    }
    const double slope = key->flags & PT_FBX_TIME_INDEPENDENT ? (chords.rise_before + chords.rise_after) /
                                                                    (chords.span_before + chords.span_after)
                                                              : biased_slope(chords, bias_percent / 100);
    if (key->flags & PT_FBX_CLAMP_PROGRESSIVE) {
        return without_overshoot(slope, chords, in_weight, (double)key->out_weight);
    }
    return slope;
}

static float to_slope(double slope)
{
    return (float)fmax(fmin(slope, 1e30), -1e30);
}

void pt_fbx_solve_tangents(pt_fbx_curve *curve)
{
    for (int i = 0; curve->count > 1 && i < curve->count; i++) {
        pt_fbx_key *key = &curve->keys[i];
        pt_fbx_key *before = i > 0 ? key - 1 : key;
        if (!(key->flags & PT_FBX_CUBIC) || !(key->flags & (PT_FBX_AUTO | PT_FBX_TCB))) {
            continue;
        }
        const key_chords chords = chords_at(curve, i);
        key_slopes solved = {0};
        if (key->flags & PT_FBX_TCB) {
            solved = tcb_slopes(key, chords);
        } else {
            const double in_bias = before->flags & PT_FBX_TCB ? 0 : -(double)before->in_slope;
            solved.out = auto_slope(key, chords, (double)before->in_weight, (double)key->out_slope);
            solved.in = auto_slope(key, chords, (double)before->in_weight, in_bias);
        }
        key->out_slope = to_slope(solved.out);
        if (i > 0) {
            before->in_slope = to_slope(solved.in);
        }
    }
}
