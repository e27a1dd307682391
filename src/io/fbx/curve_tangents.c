/* The slopes of keys that do not store theirs. */
#include <math.h>

#include "io/fbx/curve.h"

static const double SHORTEST_SPAN = 1e-9; /* seconds */

/* The straight lines from the key before and to the key after. Past an end of the curve there is none. */
typedef struct chords {
    double rise_before, rise_after;
    double span_before, span_after;
} chords;

typedef struct slopes {
    double in, out;
} slopes;

static chords chords_at(const pt_fbx_curve *curve, int index)
{
    const pt_fbx_key *key = &curve->keys[index];
    chords near = {0};
    if (index > 0) {
        near.rise_before = (double)key->value - (double)key[-1].value;
        near.span_before = fmax(key->time - key[-1].time, SHORTEST_SPAN);
    }
    if (index < curve->count - 1) {
        near.rise_after = (double)key[1].value - (double)key->value;
        near.span_after = fmax(key[1].time - key->time, SHORTEST_SPAN);
    }
    return near;
}

/* Kochanek and Bartels' tension, continuity and bias. */
static slopes tcb_slopes(const pt_fbx_key *key, chords near)
{
    const bool is_end = near.span_before == 0 || near.span_after == 0;
    const double loose = (1 - (double)key->out_slope) / (is_end ? 1 : 2);
    const double continuity = (double)key->in_slope;
    const double before =
        loose * (1 + (double)key->bias) * near.rise_before / fmax(near.span_before, SHORTEST_SPAN);
    const double after =
        loose * (1 - (double)key->bias) * near.rise_after / fmax(near.span_after, SHORTEST_SPAN);
    return (slopes){(1 - continuity) * before + (1 + continuity) * after,
                    (1 + continuity) * before + (1 - continuity) * after};
}

/* Limits a slope so that neither Bezier handle passes the value of the key that it points to. */
static double without_overshoot(double slope, chords near, double in_weight, double out_weight)
{
    if (near.rise_before * near.rise_after <= 0) {
        return 0;
    }
    const double most = fmin(fabs(near.rise_before) / (near.span_before * in_weight),
                             fabs(near.rise_after) / (near.span_after * out_weight));
    return copysign(fmin(fabs(slope), most), near.rise_after);
}

/* A bias of 1 takes the slope of the chord after the key, and -1 that of the chord before. Past 5,
 * MotionBuilder adds a slope that does not depend on the chords. */
static double biased_slope(chords near, double bias)
{
    const double excess = fmax(fabs(bias) - 5, 0);
    const double added = 40 * excess * excess;
    if (near.span_before == 0 || near.span_after == 0) {
        return (near.rise_before + near.rise_after) / (near.span_before + near.span_after) +
               copysign(added, bias);
    }
    const double before = near.rise_before / near.span_before;
    const double after = near.rise_after / near.span_after;
    const double lean = bias * (after - before) / 2;
    return (before + after) / 2 + lean + copysign(added, lean != 0 ? lean : bias);
}

static bool has_level_chord(chords near)
{
    return (near.span_before > 0 && near.rise_before == 0) || (near.span_after > 0 && near.rise_after == 0);
}

static double auto_slope(const pt_fbx_key *key, chords near, double in_weight, double bias_percent)
{
    if (key->flags & PT_FBX_CLAMP && has_level_chord(near)) {
        return 0;
    }
    const double slope = key->flags & PT_FBX_TIME_INDEPENDENT
                             ? (near.rise_before + near.rise_after) / (near.span_before + near.span_after)
                             : biased_slope(near, bias_percent / 100);
    if (key->flags & PT_FBX_CLAMP_PROGRESSIVE) {
        return without_overshoot(slope, near, in_weight, (double)key->out_weight);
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
        const chords near = chords_at(curve, i);
        slopes solved = {0};
        if (key->flags & PT_FBX_TCB) {
            solved = tcb_slopes(key, near);
        } else {
            const double in_bias = before->flags & PT_FBX_TCB ? 0 : -(double)before->in_slope;
            solved.out = auto_slope(key, near, (double)before->in_weight, (double)key->out_slope);
            solved.in = auto_slope(key, near, (double)before->in_weight, in_bias);
        }
        key->out_slope = to_slope(solved.out);
        if (i > 0) {
            before->in_slope = to_slope(solved.in);
        }
    }
}
