/* Two passes. The first keeps as few times as it can, with every curve keyed at each, so that the action
 * becomes a row of poses. The second goes from the leaves to the root, and drops from each curve the poses
 * that it does not need. */
#include "ops/clean/reduce.h"

#include "anim/curve_edit.h"
#include "ops/clean/reduction_window.h"
#include "ops/clean/resampling.h"

enum {
    CHECKED_FPS = 120, /* the error is also measured between keys that are further apart */
    FAST_FPS = 90,
    LOOKAHEAD = 4, /* keys tried beyond the last that fits, since the next may only be a noisy one */
    FIRST_STEP_DIVISOR = 4,
    PRECISION = 16, /* a segment's length is found to within one part in this many */

    /* A window has about this many node transforms, which bounds the memory. */
    WINDOW_TRANSFORMS = 1 << 14,
    MIN_WINDOW = 512,
    MAX_WINDOW = 2048,
};

/* The share of the tolerance that the measured frames may use. The rest is for the times between them. */
static const float MEASURED_SHARE = 0.96F;

/* The share of a fast capture's key times above which cubic segments are used. */
static const float MANY_TIMES = 0.3F;

/* For each centimetre of tolerance: the error allowed in a morph weight, and in any other value as a share of
 * its curve's range. */
static const float WEIGHT_ERROR = 0.02F;
static const float VALUE_ERROR = 0.005F;

/* Somewhere that a segment may start or end. */
typedef struct stop {
    int frame;      /* in the window */
    int key;        /* of the one curve that is being thinned */
    bool is_needed; /* no segment may pass it */
} stop;

typedef struct stop_list {
    pt_reduction *job;
    const pt_reduced_channel *channel; /* NULL for all curves at once */
    stop *stops;
    int count;
} stop_list;

static pt_window_span start_segment(const stop_list *list, int from, int to)
{
    const pt_window_span span = {.from = list->stops[from].frame, .to = list->stops[to].frame};
    if (list->channel) {
        pt_thinned_curve_bridge(&list->job->curves[list->channel->curve].keys, list->stops[from].key,
                                list->stops[to].key);
    } else {
        pt_reduction_bridge_span(list->job, span);
    }
    return span;
}

static bool span_fits(const stop_list *list, pt_window_span span)
{
    return list->channel ? pt_reduction_chord_fits(list->job, *list->channel, span)
                         : pt_reduction_span_fits(list->job, span);
}

/* Tests only the frames that are keys, which is enough for a search. */
static bool segment_fits(const stop_list *list, int from, int to)
{
    return span_fits(list, start_segment(list, from, to));
}

/* Drops the keys from one stop to another that fits at its keys, or to a nearer stop if the times between the
 * keys do not fit. Returns that stop. */
static int accept_segment(const stop_list *list, int from, int to)
{
    for (const int found = to; to > from + 1; to -= 1 + (to - from) / PRECISION) {
        pt_window_span span = start_segment(list, from, to);
        const bool fits_keys = to == found || span_fits(list, span);
        span.between_keys = true;
        if (fits_keys && span_fits(list, span)) {
            if (list->channel) {
                pt_reduction_accept_chord(list->job, *list->channel, span);
            } else {
                pt_reduction_drop_span(list->job, span);
            }
            break;
        }
    }
    return to;
}

/* About the furthest stop, up to `limit`, that a segment can reach. The search goes out from a guess at the
 * segment's length in growing steps, and then bisects. */
static int furthest_stop(const stop_list *list, int from, int guess, int limit)
{
    int good = from + 1;
    int bad = limit + 1;
    int tried = from + guess;
    for (int step = 1 + guess / FIRST_STEP_DIVISOR;
         bad - good > (bad > limit ? 1 : 1 + (good - from) / PRECISION); step *= 2) {
        tried = pt_clamp(tried, good + 1, bad - 1);
        const bool fits = segment_fits(list, from, tried);
        good = fits ? tried : good;
        bad = fits ? bad : tried;
        step = pt_min(step, bad - good);
        tried = bad > limit ? good + step : pt_max(bad - step, (good + bad) / 2);
    }
    for (tried = pt_min(good + LOOKAHEAD, limit); tried > bad; tried--) {
        if (segment_fits(list, from, tried)) {
            return tried;
        }
    }
    return good;
}

/* Returns the number of segments that are left. */
static int thin_stops(const stop_list *list)
{
    int segments = 0;
    for (int from = 0, limit = 0, guess = 2; from < list->count - 1; segments++) {
        while (limit <= from || (limit < list->count - 1 && !list->stops[limit].is_needed)) {
            limit++;
        }
        const int to = accept_segment(list, from, furthest_stop(list, from, guess, limit));
        guess = to - from;
        from = to;
    }
    return segments;
}

/* Lists one curve's remaining keys in the window.
 */
static int list_kept_keys(const pt_reduction *job, int curve, stop *stops)
{
    const pt_thinned_curve *keys = &job->curves[curve].keys;
    int first = 0;
    int last = 0;
    pt_curve_keys_within(&keys->curve, (pt_time_range){job->times[0], job->times[job->frame_count - 1]},
                         &first, &last);
    int count = 0;
    for (int key = first, frame = 0; key <= last; key++) {
        while (frame < job->frame_count - 1 &&
               job->times[frame + 1] <= keys->curve.times[key] + PT_KEY_TOLERANCE) {
            frame++;
        }
        if (keys->is_kept[key]) {
            stops[count++] = (stop){frame, key, pt_thinned_curve_needs_key(keys, key)};
        }
    }
    return count;
}

/* Room for the stops of any window. */
typedef struct window_scratch {
    stop *poses; /* one for each frame */
    stop *keys;  /* one for each key of the longest curve */
} window_scratch;

/* Returns by how many the times that stay exceed the share MANY_TIMES. */
static float thin_poses(pt_reduction *job, const window_scratch *scratch)
{
    stop *stops = scratch->poses;
    for (int frame = 0; frame < job->frame_count; frame++) {
        stops[frame] = (stop){.frame = frame};
    }
    for (int curve = 0; curve < pt_count(job->clip->curves); curve++) {
        const int count = job->curves[curve].is_active ? list_kept_keys(job, curve, scratch->keys) : 0;
        for (int i = 0; i < count; i++) {
            stops[scratch->keys[i].frame].is_needed |= scratch->keys[i].is_needed;
        }
    }
    int count = 0;
    for (int frame = 0; frame < job->frame_count; frame++) {
        if (job->is_key[frame]) {
            stops[count++] = stops[frame];
        }
    }
    return (float)thin_stops(&(stop_list){job, NULL, stops, count}) - MANY_TIMES * (float)(count - 1);
}

static void thin_channel(pt_reduction *job, pt_reduced_channel channel, stop *stops)
{
    if (channel.curve != PT_NO_CURVE && job->curves[channel.curve].is_active) {
        thin_stops(&(stop_list){job, &channel, stops, list_kept_keys(job, channel.curve, stops)});
    }
}

static void thin_channels(pt_reduction *job, stop *stops)
{
    /* Scale and translation come first: they seldom move much, and can then lose nearly all their keys. */
    static const pt_property PARTS[] = {PT_SCALE, PT_TRANSLATION, PT_ROTATION};
    const pt_clip *clip = job->clip;
    for (int node = clip->node_count - 1; node >= 0; node--) {
        for (int i = 0; i < PT_COUNT_OF(PARTS); i++) {
            thin_channel(job, (pt_reduced_channel){clip->nodes[node].curves[PARTS[i]], node, PARTS[i]},
                         stops);
        }
        pt_reduction_carry_up(job, node);
    }
    for (int curve = 0; curve < pt_count(clip->curves); curve++) {
        if (job->curves[curve].limits) {
            thin_channel(job, (pt_reduced_channel){.curve = curve, .node = PT_NO_NODE}, stops);
        }
    }
}

/* A window ends on a key, which every moving curve keeps. */
static int window_end(const pt_clip *clip, const pt_clip_frames *frames, int first)
{
    int last = pt_min(first + pt_clamp(WINDOW_TRANSFORMS / clip->node_count, MIN_WINDOW, MAX_WINDOW),
                      frames->count - 1);
    while (!frames->is_key[last]) {
        last++;
    }
    return last;
}

/* Giving up makes the error infinite. */
static bool thin_windows(pt_reduction *job, const pt_clip_frames *frames, float *largest_error)
{
    pt_clip *clip = job->clip;
    int max_frames = 1;
    int max_keys = 1;
    for (int first = 0; first < frames->count - 1; first = window_end(clip, frames, first)) {
        max_frames = pt_max(window_end(clip, frames, first) - first + 1, max_frames);
    }
    for (int curve = 0; curve < pt_count(clip->curves); curve++) {
        max_keys = pt_max(pt_count(clip->curves[curve].times), max_keys);
    }
    const window_scratch scratch = {pt_arena_allocate(&clip->arena, max_frames, sizeof(stop)),
                                    pt_arena_allocate(&clip->arena, max_keys, sizeof(stop))};
    if (!scratch.poses || !scratch.keys || !pt_reduction_allocate(job, max_frames)) {
        return false;
    }
    float excess = 0;
    for (int first = 0; first < frames->count - 1; first += job->frame_count - 1) {
        pt_reduction_load(job, &(pt_clip_frames){frames->times + first, frames->is_key + first,
                                                 window_end(clip, frames, first) - first + 1});
        excess += thin_poses(job, &scratch);
        if (job->gives_up && excess > 0) {
            *largest_error = INFINITY;
            break;
        }
        thin_channels(job, scratch.keys);
        *largest_error = pt_maxf(pt_reduction_error(job), *largest_error);
    }
    return true;
}

/* For a curve that moves no node. */
static bool set_limits(pt_reduction *job, pt_reduced_curve *own)
{
    const pt_curve *curve = &own->keys.curve;
    const float centimetres = job->tolerance / job->clip->centimetre;
    own->limits = pt_arena_allocate(&job->clip->arena, 2 * curve->width, sizeof *own->limits);
    if (!own->limits) {
        return false;
    }
    const bool is_weights = pt_curve_has_weights(curve);
    for (int i = 0; i < curve->width; i++) {
        float low = 0;
        float high = 0;
        pt_curve_extremes(curve, i, &low, &high);
        own->limits[i] = centimetres * (is_weights ? WEIGHT_ERROR : VALUE_ERROR * (high - low));
    }
    if (is_weights) {
        own->distances = own->limits + curve->width;
        pt_probes_measure_morphs(job->clip, curve, own->distances);
    }
    return true;
}

static bool open_curves(pt_reduction *job)
{
    pt_clip *clip = job->clip;
    int widest = 1;
    for (int curve = 0; curve < pt_count(clip->curves); curve++) {
        pt_reduced_curve *own = &job->curves[curve];
        if (!pt_clip_selects(clip, curve)) {
            continue;
        }
        if (!pt_thinned_curve_open(&own->keys, &clip->curves[curve], clip->range, job->mode, &clip->arena)) {
            return false;
        }
        own->is_active = !own->keys.is_still;
        if (own->is_active && !pt_clip_is_node_curve(clip, curve) && !set_limits(job, own)) {
            return false;
        }
        widest = pt_max(clip->curves[curve].width, widest);
    }
    job->values = pt_arena_allocate(&clip->arena, 2 * widest, sizeof *job->values);
    return job->values != NULL;
}

/* Marks each key's frame, which is far quicker than sorting the times of all curves. */
static bool count_keys(pt_clip *clip, const pt_curve *curves, const pt_clip_frames *frames,
                       pt_key_counts *counts)
{
    bool *is_keyed = pt_arena_allocate_zeroed(&clip->arena, frames->count, sizeof *is_keyed);
    *counts = (pt_key_counts){0};
    for (int curve = 0; is_keyed && curve < pt_count(curves); curve++) {
        int first = 0;
        int last = -1;
        if (pt_clip_selects(clip, curve)) {
            pt_curve_keys_within(&curves[curve], clip->range, &first, &last);
        }
        for (int key = first, frame = 0; key <= last; key++) {
            while (frame < frames->count - 1 &&
                   frames->times[frame] < curves[curve].times[key] - PT_KEY_TOLERANCE) {
                frame++;
            }
            counts->keys++;
            counts->times += !is_keyed[frame];
            is_keyed[frame] = true;
        }
    }
    return is_keyed != NULL;
}

static bool reduce_with(pt_reduction *job, pt_curve *curves, pt_reduce_report *report)
{
    pt_clip *clip = job->clip;

    /* A fitted cubic may bulge between two frames that it passes through. */
    const double checked_fps = job->mode == PT_CUBIC ? 2 * fmax(clip->fps, CHECKED_FPS) : CHECKED_FPS;
    pt_clip_frames frames;
    float largest_error = 0;
    job->curves = pt_arena_allocate_zeroed(&clip->arena, pt_count(curves), sizeof *job->curves);
    bool good = job->curves && pt_clip_list_frames(clip, clip->range, checked_fps, &frames) &&
                open_curves(job) && thin_windows(job, &frames, &largest_error);
    for (int curve = 0; job->curves && curve < pt_count(curves); curve++) {
        pt_thinned_curve *keys = &job->curves[curve].keys;
        good = good && (!keys->is_kept || pt_thinned_curve_store(keys, &curves[curve]));
        pt_thinned_curve_release(keys);
    }
    report->largest_error = largest_error / clip->centimetre;
    report->is_cubic = job->mode == PT_CUBIC;
    return good && count_keys(clip, clip->curves, &frames, &report->before) &&
           count_keys(clip, curves, &frames, &report->after);
}

/* A curve with several interpolations would be exported with a key on every frame. */
static bool mixes_linear_and_cubic(const pt_clip *clip, const pt_curve *curves)
{
    bool mixes = false;
    for (int i = 0; i < pt_count(curves); i++) {
        mixes |= pt_clip_selects(clip, i) && curves[i].modes && curves[i].tangents &&
                 memchr(curves[i].modes, PT_CUBIC, (size_t)pt_count(curves[i].modes));
    }
    return mixes;
}

/* Whether a chosen curve has as many keys as a fast capture. */
static bool is_fast_capture(const pt_clip *clip)
{
    bool is_fast = false;
    for (int i = 0; i < pt_count(clip->curves); i++) {
        int first = 0;
        int last = 0;
        pt_curve_keys_within(&clip->curves[i], clip->range, &first, &last);
        is_fast |= pt_clip_selects(clip, i) &&
                   (float)(last - first) > FAST_FPS * (clip->range.last - clip->range.first);
    }
    return is_fast;
}

bool pt_clip_reduce(pt_clip *clip, pt_curve *curves, const pt_reduce_options *options,
                    pt_reduce_report *report)
{
    pt_reduction job = {.clip = clip, .tolerance = MEASURED_SHARE * options->tolerance * clip->centimetre};
    const bool is_automatic = options->interpolation == PT_REDUCE_AUTO;
    job.gives_up = is_automatic && is_fast_capture(clip);
    job.mode = options->interpolation == PT_REDUCE_CUBIC ? PT_CUBIC : PT_LINEAR;
    if (!pt_probes_place(&job.probes, clip) || !reduce_with(&job, curves, report)) {
        return false;
    }
    const bool needs_cubics =
        report->largest_error > options->tolerance || (is_automatic && mixes_linear_and_cubic(clip, curves));
    if (job.mode == PT_CUBIC || !needs_cubics) {
        return true;
    }
    for (int i = 0; i < pt_count(curves); i++) {
        pt_curve_release(&curves[i]);
        curves[i] = pt_curve_retain(&clip->curves[i]);
    }
    job.mode = PT_CUBIC;
    job.gives_up = false;
    return reduce_with(&job, curves, report);
}
