/* Sampling a curve, between its keys and beyond them. */
#include "io/fbx/curve.h"

#include <math.h>

#include "base/bezier.h"

/* The Bezier parameter at which a fraction of the segment's time has passed. */
static double parameter_at(const pt_fbx_key *key, double factor)
{
    if (!(key->flags & (PT_FBX_WEIGHTED_OUT | PT_FBX_WEIGHTED_IN))) {
        return factor;
    }
    const double times[4] = {0, (double)key->out_weight, 1 - (double)key->in_weight, 1};
    return pt_bezier_solve(times, factor);
}

static double sample_segment(const pt_fbx_key *key, double time)
{
    const double from = (double)key[0].value;
    const double to = (double)key[1].value;
    const double span = key[1].time - key[0].time;
    const double factor = (time - key[0].time) / span;
    if (key->flags & PT_FBX_CUBIC) {
        const double values[4] = {from, from + span * (double)key->out_slope * (double)key->out_weight,
                                  to - span * (double)key->in_slope * (double)key->in_weight, to};
        return pt_bezier(values, parameter_at(key, factor));
    }
    if (key->flags & PT_FBX_CONSTANT) {
        return key->flags & PT_FBX_CONSTANT_NEXT ? to : from;
    }
    return from + (to - from) * factor;
}

static double sample_within(const pt_fbx_curve *curve, double time)
{
    int low = 0;
    for (int high = curve->count - 1; low < high;) {
        const int middle = high - (high - low) / 2;
        const bool has_begun = curve->keys[middle].time <= time;
        low = has_begun ? middle : low;
        high = has_begun ? high : middle - 1;
    }
    const pt_fbx_key *key = &curve->keys[low];
    return time <= key->time || low == curve->count - 1 ? (double)key->value : sample_segment(key, time);
}

static double end_slope(const pt_fbx_key *key, bool at_start)
{
    if (key->flags & PT_FBX_CUBIC) {
        return (double)(at_start ? key->out_slope : key->in_slope);
    }
    const bool is_level = key->flags & PT_FBX_CONSTANT || key[1].time == key[0].time;
    return is_level ? 0 : ((double)key[1].value - (double)key[0].value) / (key[1].time - key[0].time);
}

static double sample_beyond(const pt_fbx_curve *curve, double time, bool is_before)
{
    const pt_fbx_key *first = curve->keys;
    const pt_fbx_key *last = first + curve->count - 1;
    const pt_fbx_key *end = is_before ? first : last;
    const pt_fbx_extrapolation rule = is_before ? curve->before : curve->after;
    const double period = last->time - first->time;
    if (rule.kind == 'K' && period > 0) {
        return (double)end->value + (time - end->time) * end_slope(is_before ? first : last - 1, is_before);
    }
    if (!pt_fbx_extrapolation_repeats(rule) || period <= 0 || rule.repeats == 0) {
        return (double)end->value;
    }
    const double distance = fmin(fabs(time - end->time) / period, rule.repeats);
    const double whole_cycles = fmin(floor(distance), rule.repeats - 1);
    const bool is_mirrored = rule.kind == 'M' && fmod(whole_cycles, 2) == 0;
    const double into = (distance - whole_cycles) * period;
    const double value =
        sample_within(curve, is_before != is_mirrored ? last->time - into : first->time + into);
    const double rise = ((double)last->value - (double)first->value) * (whole_cycles + 1);
    return rule.kind == 'A' ? value + (is_before ? -rise : rise) : value;
}

float pt_fbx_curve_sample(const pt_fbx_curve *curve, double time)
{
    if (curve->count == 0) {
        return curve->default_value;
    }
    const bool is_before = time < curve->keys[0].time;
    const bool is_beyond = is_before || time > curve->keys[curve->count - 1].time;
    const double value = is_beyond ? sample_beyond(curve, time, is_before) : sample_within(curve, time);
    return (float)fmax(fmin(value, 1e30), -1e30);
}

bool pt_fbx_curve_is_constant(const pt_fbx_curve *curve)
{
    for (const pt_fbx_key *key = curve->keys; curve->count > 1 && key < curve->keys + curve->count - 1;
         key++) {
        if (key[0].value != key[1].value ||
            (key->flags & PT_FBX_CUBIC && (key->out_slope != 0 || key->in_slope != 0))) {
            return false;
        }
    }
    return true;
}
