/* The times at which a baked curve always has keys: the key times of the curves that it is made from. */
#include "base/limits.h"
#include "io/fbx/bake.h"

/* Knots closer than this, in seconds, are merged. */
static const double SAME_TIME = 2 * (double)PT_KEY_TOLERANCE;

static int count_of(const pt_buffer *knots)
{
    return (int)(knots->size / sizeof(pt_fbx_knot));
}

/* Knots come in rising order. A knot outside the take moves to the take's nearer end. */
static void append_knot(const pt_fbx_baker *baker, pt_buffer *knots, pt_fbx_knot knot)
{
    if (knot.time < baker->start || knot.time > baker->stop) {
        knot = (pt_fbx_knot){.time = knot.time < baker->start ? baker->start : baker->stop};
    }
    pt_fbx_knot *last = knots->size > 0 ? (pt_fbx_knot *)(knots->bytes + knots->size) - 1 : NULL;
    if (last && knot.time - last->time < SAME_TIME) {
        *last = (pt_fbx_knot){fmax(knot.time, last->time), last->jumps_before || knot.jumps_before,
                              last->jumps_after || knot.jumps_after, last->is_cubic || knot.is_cubic};
    } else {
        pt_buffer_append(knots, &knot, sizeof knot);
    }
}

static void merge_added(pt_fbx_baker *baker)
{
    const pt_fbx_knot *old = (const pt_fbx_knot *)baker->knots.bytes;
    const pt_fbx_knot *added = (const pt_fbx_knot *)baker->added.bytes;
    const int old_count = count_of(&baker->knots);
    const int added_count = count_of(&baker->added);
    pt_buffer_clear(&baker->merged);
    if (pt_fbx_charge_budget(baker->file, old_count + added_count) == PT_OK) {
        for (int i = 0, k = 0; i < old_count || k < added_count;) {
            const bool is_old = k == added_count || (i < old_count && old[i].time <= added[k].time);
            append_knot(baker, &baker->merged, is_old ? old[i++] : added[k++]);
        }
    }
    pt_fbx_check_memory(baker->file, !baker->added.failed && !baker->merged.failed);
    const pt_buffer spare = baker->knots;
    baker->knots = baker->merged;
    baker->merged = spare;
    pt_buffer_clear(&baker->added);
}

static pt_fbx_knot knot_of(const pt_fbx_curve *curve, int index)
{
    const int step_bits = PT_FBX_CUBIC | PT_FBX_CONSTANT | PT_FBX_CONSTANT_NEXT;
    const pt_fbx_key *key = &curve->keys[index];
    const bool is_reached_by_step =
        index > 0 && ((key[-1].flags & step_bits) == PT_FBX_CONSTANT || key->time - key[-1].time < SAME_TIME);
    return (pt_fbx_knot){key->time, is_reached_by_step && key[-1].value != key->value,
                         (key->flags & step_bits) == (PT_FBX_CONSTANT | PT_FBX_CONSTANT_NEXT),
                         (key->flags & PT_FBX_CUBIC) != 0};
}

/* Cycle 0 is the keys themselves. In other cycles a jump may fall on either side of its knot. */
static void add_cycle(pt_fbx_baker *baker, const pt_fbx_curve *curve, int cycle)
{
    const double first = curve->keys[0].time;
    const double last = curve->keys[curve->count - 1].time;
    const char kind = (cycle < 0 ? curve->before : curve->after).kind;
    const bool is_mirrored = kind == 'M' && cycle % 2 != 0;
    const bool has_seam = kind == 'R' && curve->keys[0].value != curve->keys[curve->count - 1].value;
    for (int i = 0; i < curve->count; i++) {
        pt_fbx_knot knot = knot_of(curve, is_mirrored ? curve->count - 1 - i : i);
        if (cycle != 0) {
            const bool jumps =
                knot.jumps_before || knot.jumps_after || (has_seam && (i == 0 || i == curve->count - 1));
            const double time = is_mirrored ? first + last - knot.time : knot.time;
            knot = (pt_fbx_knot){time + cycle * (last - first), jumps, jumps, knot.is_cubic};
        }
        append_knot(baker, &baker->added, knot);
    }
}

/* How many cycles of a repeating curve cover `distance` seconds. */
static int count_cycles(pt_fbx_baker *baker, const pt_fbx_curve *curve, pt_fbx_extrapolation rule,
                        double distance)
{
    const double period = curve->keys[curve->count - 1].time - curve->keys[0].time;
    if (!pt_fbx_extrapolation_repeats(rule) || period < SAME_TIME || distance < SAME_TIME) {
        return 0;
    }
    const double cycles = fmin(ceil(distance / period), rule.repeats);
    if (cycles * curve->count > PT_MAX_FRAMES) {
        pt_fbx_fail(baker->file, "a curve repeats past the limit of %d keys", PT_MAX_FRAMES);
    }
    return baker->file->failed ? 0 : (int)cycles;
}

static void add_moving_curve(pt_fbx_baker *baker, const pt_fbx_curve *curve)
{
    const int before = count_cycles(baker, curve, curve->before, curve->keys[0].time - baker->start);
    const int after =
        count_cycles(baker, curve, curve->after, baker->stop - curve->keys[curve->count - 1].time);
    if (pt_fbx_charge_budget(baker->file, (int64_t)(before + after) * curve->count) != PT_OK) {
        return;
    }
    if (curve->before.kind == 'K') {
        append_knot(baker, &baker->added, (pt_fbx_knot){.time = baker->start});
    }
    for (int cycle = -before; cycle <= after; cycle++) {
        add_cycle(baker, curve, cycle);
    }
    if (curve->after.kind == 'K') {
        append_knot(baker, &baker->added, (pt_fbx_knot){.time = baker->stop});
    }
}

/* A constant curve keeps its two ends, which may be all that gives an action its length. */
void pt_fbx_add_knots(pt_fbx_baker *baker, const pt_fbx_curve *curve)
{
    if (curve->count == 0) {
        return;
    }
    if (pt_fbx_curve_is_constant(curve)) {
        append_knot(baker, &baker->added, (pt_fbx_knot){.time = curve->keys[0].time});
        append_knot(baker, &baker->added, (pt_fbx_knot){.time = curve->keys[curve->count - 1].time});
    } else {
        add_moving_curve(baker, curve);
    }
    merge_added(baker);
}

void pt_fbx_add_baked_knots(pt_fbx_baker *baker, const pt_curve *curve)
{
    for (int key = 0; key < pt_count(curve->times); key++) {
        const bool is_reached_by_step = key > 0 && pt_curve_mode(curve, key - 1) == PT_STEP;
        append_knot(
            baker, &baker->added,
            (pt_fbx_knot){baker->start + (double)curve->times[key], .jumps_before = is_reached_by_step});
    }
    merge_added(baker);
}
