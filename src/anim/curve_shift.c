#include "anim/curve_shift.h"

#include <stdlib.h>

#include "anim/curve_edit.h"
#include "anim/sample.h"

static const float SAME_VALUE = 2e-6F;

bool pt_curve_shift(pt_curve *curve, float delay)
{
    if (curve->times[0] + delay < 0) {
        return pt_curve_subdivide(curve, -delay) && pt_curve_crop(curve, (pt_time_range){-delay, INFINITY});
    }
    float *times = pt_block_edit(curve->times);
    for (int key = 0; key < pt_count(times); key++) {
        times[key] += delay;
    }
    curve->times = times ? times : curve->times;
    return times != NULL;
}

/* Copies `count` floats within a block, which may be missing. */
static bool copy_within(const float **block, int to, int from, int count, float factor)
{
    float *numbers = *block ? pt_block_edit(*block) : NULL;
    for (int i = 0; numbers && i < count; i++) {
        numbers[to + i] = factor * numbers[from + i];
    }
    const bool good = numbers || !*block;
    *block = numbers ? numbers : *block;
    return good;
}

/* Lets the loop's first key be reached as its last key is, so that it can stand for both. */
static bool join_ends(pt_curve *curve, int first, int last)
{
    const bool is_rotation = pt_property_is_rotation(curve->path.property);
    const float sign =
        is_rotation ? pt_rotation_sign(pt_curve_value(curve, first), pt_curve_value(curve, last)) : 1;
    return copy_within(&curve->tangents, pt_curve_tangent_index(curve, first, PT_TANGENT_IN),
                       pt_curve_tangent_index(curve, last, PT_TANGENT_IN), curve->width, sign) &&
           copy_within(&curve->easing, first * PT_EASING_FLOATS, last * PT_EASING_FLOATS,
                       PT_EASING_FLOATS / 2, 1) &&
           copy_within(&curve->turns, first * PT_TURNS_FLOATS, last * PT_TURNS_FLOATS, PT_TURNS_FLOATS, 1);
}

static bool take_back_travel(pt_curve *curve, int key_count, const float travel[3])
{
    float *values = pt_block_edit(curve->values);
    for (int i = 0; values && i < 3 * key_count; i++) {
        values[i] -= travel[i % 3];
    }
    curve->values = values ? values : curve->values;
    return values != NULL;
}

/* Whether the curve without one key still has the same values around that key. */
static bool moves_alike(const pt_curve *curve, const pt_curve *without, int key)
{
    enum { SAMPLES = 7 };
    const float start = curve->times[key - 1];
    bool same = curve->width <= 4;
    for (int i = 1; same && i <= SAMPLES; i++) {
        const float time = start + (curve->times[key + 1] - start) * (float)i / (SAMPLES + 1);
        float a[4];
        float b[4];
        pt_curve_sample_normalized(curve, time, a);
        pt_curve_sample_normalized(without, time, b);
        const float sign = pt_property_is_rotation(curve->path.property) ? pt_rotation_sign(a, b) : 1;
        for (int k = 0; k < curve->width; k++) {
            same &= fabsf(a[k] - sign * b[k]) <= SAME_VALUE * (1 + fabsf(a[k]));
        }
    }
    return same;
}

/* An earlier shift has cut the curve at the loop's ends. Without this, each shift would leave one more key.
 */
static bool drop_key_if_needless(pt_curve *curve, int key)
{
    if (key <= 0 || key >= pt_count(curve->times) - 1) {
        return true;
    }
    pt_curve without = pt_curve_retain(curve);
    const bool good = pt_curve_splice(&without, (pt_time_range){curve->times[key], curve->times[key]}, NULL);
    if (good && moves_alike(curve, &without, key)) {
        const pt_curve old = *curve;
        *curve = without;
        without = old;
    }
    pt_curve_release(&without);
    return good;
}

/* The curve has keys at both ends of the span, and at `delay` before its end. */
static bool rotate_keys(pt_curve *curve, pt_time_range span, float delay)
{
    const int first = pt_curve_key_at(curve, span.first);
    const int cut = pt_curve_key_at(curve, span.last - delay);
    const int last = pt_curve_key_at(curve, span.last);
    const bool travels = curve->path.property == PT_TRANSLATION;
    float travel[3] = {0};
    for (int i = 0; travels && i < 3; i++) {
        travel[i] = pt_curve_value(curve, last)[i] - pt_curve_value(curve, first)[i];
    }
    pt_placed_key *keys = calloc((size_t)(last - first) + 1, sizeof *keys);
    if (!keys) {
        return false;
    }
    int count = 0;
    for (int key = cut; key < last; key++) {
        keys[count++] =
            (pt_placed_key){curve, key, span.first + (curve->times[key] - curve->times[cut]), {1, 1}};
    }
    for (int key = first; key <= cut; key++) {
        keys[count++] =
            (pt_placed_key){curve, key, key == cut ? span.last : curve->times[key] + delay, {1, 1}};
    }
    const bool good =
        join_ends(curve, first, last) && pt_curve_assemble(curve, keys, count) &&
        (!travels || take_back_travel(curve, pt_min(last - cut, pt_count(curve->times)), travel)) &&
        drop_key_if_needless(curve, last - cut);
    free(keys);
    return good;
}

static bool repeat_first_key(pt_curve *curve, pt_time_range span)
{
    float *value = calloc((size_t)curve->width, sizeof *value);
    if (value) {
        pt_curve_sample(curve, span.first, value);
    }
    const bool good = value && pt_curve_set_key(curve, span.last, value);
    free(value);
    return good;
}

bool pt_curve_shift_in_loop(pt_curve *curve, pt_key_loop loop, float delay)
{
    if (pt_count(curve->times) == 1 || delay <= 2 * PT_KEY_TOLERANCE ||
        delay >= loop.period - 2 * PT_KEY_TOLERANCE) {
        return true;
    }
    const bool leads_into_first = loop.keyed.first + loop.period > loop.keyed.last + 2 * PT_KEY_TOLERANCE;
    const pt_time_range span = {loop.keyed.first,
                                leads_into_first ? loop.keyed.first + loop.period : loop.keyed.last};
    const bool good = pt_curve_subdivide(curve, span.first) && pt_curve_subdivide(curve, loop.keyed.last) &&
                      (!leads_into_first || repeat_first_key(curve, span)) &&
                      pt_curve_subdivide(curve, span.last - delay) && rotate_keys(curve, span, delay);
    if (!good || !leads_into_first) {
        return good;
    }
    return pt_curve_subdivide(curve, loop.keyed.last) &&
           pt_curve_splice(curve, (pt_time_range){loop.keyed.last + 3 * PT_KEY_TOLERANCE, span.last}, NULL);
}
