#include "anim/segment_cut.h"

#include <stdlib.h>

#include "anim/key_storage.h"
#include "anim/sample.h"

/* The ends of the pieces, in seconds. */
typedef struct cut_times {
    int count;
    float times[PT_MAX_TIMING_KNOTS + 1];
} cut_times;

static void add_cut(cut_times *cuts, float time)
{
    int index = 0;
    for (int i = 0; i < cuts->count; i++) {
        if (fabsf(cuts->times[i] - time) <= PT_KEY_TOLERANCE) {
            return;
        }
        index += cuts->times[i] < time;
    }
    memmove(cuts->times + index + 1, cuts->times + index, (size_t)(cuts->count++ - index) * sizeof time);
    cuts->times[index] = time;
}

static cut_times choose_cuts(const pt_segment *segment, float time)
{
    const float *ends = segment->curve->times + segment->key;
    cut_times cuts = {3, {ends[0], time, ends[1]}};
    for (int knot = 1; knot < segment->timing.count - 1; knot++) {
        add_cut(&cuts, ends[0] + segment->span * segment->timing.knots[knot].fraction);
    }
    return cuts;
}

static float fraction_at(const pt_segment *segment, float time)
{
    return (time - segment->curve->times[segment->key]) / segment->span;
}

/* The ease that gives a piece of the timing its speed at one end. A cubic with no turning point is at most
 * three times as fast there as on average. */
static pt_easing easing_at(const pt_timing *timing, float end, float other_end)
{
    const float mean =
        (pt_timing_progress(timing, other_end) - pt_timing_progress(timing, end)) / (other_end - end);
    return (pt_easing){.ease = mean == 0 ? 0 : pt_clampf(1 - pt_timing_speed(timing, end) / mean, -2, 1)};
}

static bool store_timing(pt_curve *curve, int key, const pt_timing *timing, float from, float to)
{
    const bool is_even = timing->count == 2 && timing->start_ease == 0 && timing->end_ease == 0;
    return pt_curve_store_mode(curve, key, PT_LINEAR) &&
           (is_even || (pt_curve_store_easing(curve, key, PT_TANGENT_OUT, easing_at(timing, from, to)) &&
                        pt_curve_store_easing(curve, key + 1, PT_TANGENT_IN, easing_at(timing, to, from))));
}

static bool store_tangents(pt_curve *curve, int key, const pt_segment *segment, float from, float to)
{
    float *out = pt_curve_edit_tangent(curve, key, PT_TANGENT_OUT);
    if (!out) {
        return false;
    }
    pt_segment_slope(segment, from, pt_curve_value(curve, key), out);
    pt_segment_slope(segment, to, pt_curve_value(curve, key + 1), out + curve->width);
    return pt_curve_store_mode(curve, key, PT_CUBIC) && pt_curve_align_segment(curve, key) &&
           pt_curve_store_easing(curve, key, PT_TANGENT_OUT, (pt_easing){0}) &&
           pt_curve_store_easing(curve, key + 1, PT_TANGENT_IN, (pt_easing){0});
}

/* Makes the segment that starts at `key` move as the old segment did between those two times. */
static bool shape_piece(pt_curve *curve, int key, const pt_segment *segment)
{
    const float from = fraction_at(segment, curve->times[key]);
    const float to = fraction_at(segment, curve->times[key + 1]);
    if (pt_property_is_rotation(curve->path.property)) {
        const pt_turns turns = pt_segment_turns(segment, from, to);
        if (!pt_curve_store_turns(curve, key + 1, &turns)) {
            return false;
        }
    }
    return segment->start_has_tangent || segment->end_has_tangent
               ? store_tangents(curve, key, segment, from, to)
               : store_timing(curve, key, &segment->timing, from, to);
}

bool pt_segment_cut(pt_curve *curve, int key, float time)
{
    const pt_curve old = *curve;
    pt_block_retain_links(&pt_curves_type, &old);
    const pt_segment segment = pt_segment_of(&old, key);
    const cut_times cuts = choose_cuts(&segment, time);
    float *value = calloc((size_t)curve->width, sizeof *value);
    bool good = value != NULL;
    for (int i = 1; good && i < cuts.count - 1; i++) {
        pt_curve_sample(&old, cuts.times[i], value);
        good = pt_curve_insert_key(curve, key + i, cuts.times[i], value, NULL);
    }
    for (int i = 0; good && i < cuts.count - 1; i++) {
        good = shape_piece(curve, key + i, &segment);
    }
    free(value);
    pt_block_release_links(&pt_curves_type, &old);
    return good;
}
