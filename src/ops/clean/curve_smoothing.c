#include "ops/clean/curve_smoothing.h"

#include "base/sort.h"
#include "ops/clean/denoise.h"
#include "ops/clean/resampling.h"
#include "ops/clean/spikes.h"

enum { MIN_KEYS = 6, STEP_SAMPLES = 63 };

/* Seconds. Keys that are further apart are poses, or have their motion in their tangents, and keys that are
 * closer are the two sides of a jump. */
static const float LONGEST_GAP = 0.126F;
static const float LONGEST_CUBIC_GAP = 0.051F;
static const float SHORTEST_GAP = 5e-4F;

/* Seconds of motion beyond the range, or from a loop's other end, that the filter also sees. */
static const float CONTEXT = 1;

/* Seconds over which the result eases to a key that must not change. */
static const double EASE = 0.15;

/* Consecutive keys of a curve, both included. */
typedef struct key_run {
    int first, last;
} key_run;

/* A run of dense keys, as it is filtered. */
typedef struct run_job {
    const pt_curve *curve;
    key_run run;
    key_run changed;    /* within the run; its two ends keep their values */
    int padding;        /* keys from a loop's other end, on each side */
    pt_samples samples; /* of the run and its padding, with aligned rotations */
    double *times;
    double step;
    bool *is_spike;
} run_job;

static double usual_step(const float *times, int count)
{
    float gaps[STEP_SAMPLES];
    const int taken = pt_min(count - 1, STEP_SAMPLES);
    for (int i = 0; i < taken; i++) {
        const int key = (int)((int64_t)i * (count - 1) / taken);
        gaps[i] = times[key + 1] - times[key];
    }
    pt_sort_floats(gaps, (size_t)taken);
    return (double)gaps[taken / 2];
}

/* Where a value of a loop lies one period later, if `to` is its last value and `from` its first, or one
 * period earlier if they are swapped. This continues the travel and the turning. */
static void shift_by_period(const pt_curve *curve, const float *value, const float *from, const float *to,
                            float *shifted)
{
    if (pt_property_is_rotation(curve->path.property)) {
        const pt_quat turn = pt_quat_mul(pt_quat_from_floats(to), pt_quat_inverse(pt_quat_from_floats(from)));
        const pt_quat result = pt_quat_mul(turn, pt_quat_from_floats(value));
        memcpy(shifted, &result, sizeof result);
        return;
    }
    for (int i = 0; i < curve->width; i++) {
        shifted[i] = value[i] + (to[i] - from[i]);
    }
}

static void fill_samples(const run_job *job)
{
    const pt_curve *curve = job->curve;
    const int first = job->padding;
    const int last = job->samples.count - 1 - job->padding;
    const pt_samples *samples = &job->samples;
    for (int i = first; i <= last; i++) {
        job->times[i] = (double)curve->times[job->run.first + i - first];
    }
    memcpy(pt_sample_at(samples, first), pt_curve_value(curve, job->run.first),
           (size_t)(last - first + 1) * (size_t)curve->width * sizeof(float));
    const double period = job->times[last] - job->times[first];
    const float *start = pt_sample_at(samples, first);
    const float *end = pt_sample_at(samples, last);
    for (int i = 1; i <= job->padding; i++) {
        job->times[last + i] = job->times[first + i] + period;
        job->times[first - i] = job->times[last - i] - period;
        shift_by_period(curve, pt_sample_at(samples, first + i), start, end, pt_sample_at(samples, last + i));
        shift_by_period(curve, pt_sample_at(samples, last - i), end, start, pt_sample_at(samples, first - i));
    }
    if (pt_property_is_rotation(curve->path.property)) {
        pt_samples_align_rotations(samples);
    }
}

/* Denoises the stretches between cuts, each by itself. */
static bool filter_signal(pt_smoother *owner, const pt_signal *signal, bool *is_spike)
{
    pt_signal_remove_spikes(signal, is_spike);
    bool *is_last = pt_arena_allocate(&owner->scratch, signal->count, sizeof *is_last);
    if (!is_last) {
        return false;
    }
    for (int index = 0; index < signal->count; index++) {
        is_last[index] = index == signal->count - 1 || pt_signal_cuts_after(signal, index);
    }
    pt_arena bands = {0};
    bool good = true;
    for (int index = 0, first = 0; good && index < signal->count; index++) {
        if (is_last[index]) {
            const pt_signal stretch = {signal->times + first, pt_signal_at(signal, first), signal->width,
                                       index - first + 1, signal->step};
            good = stretch.count < MIN_KEYS || pt_signal_denoise(&stretch, (double)owner->cutoff, &bands);
            first = index + 1;
        }
    }
    pt_arena_release(&bands);
    return good;
}

static int sample_of_key(const run_job *job, int key)
{
    return key - job->run.first + job->padding;
}

/* Copies one filtered component into the samples, eased so that the two ends stay. With `is_bounded` it does
 * not pass its old extremes, as a weight of 0 must not. */
static void store_component(const run_job *job, const double *filtered, int stride, int component,
                            bool is_bounded)
{
    const int first = sample_of_key(job, job->changed.first);
    const int last = sample_of_key(job, job->changed.last);
    float *values = job->samples.values + component;
    const int width = job->samples.width;
    float low = is_bounded ? INFINITY : -INFINITY;
    float high = -low;
    for (int i = first; is_bounded && i <= last; i++) {
        low = pt_minf(values[i * width], low);
        high = pt_maxf(values[i * width], high);
    }
    const double ease = fmin(EASE, job->times[last] - job->times[first]);
    const double start_offset = (double)values[first * width] - filtered[first * stride];
    const double end_offset = (double)values[last * width] - filtered[last * stride];
    for (int i = first + 1; i < last; i++) {
        const float from_start = pt_smooth_step((float)(1 - (job->times[i] - job->times[first]) / ease));
        const float from_end = pt_smooth_step((float)(1 - (job->times[last] - job->times[i]) / ease));
        const double eased =
            filtered[i * stride] + start_offset * (double)from_start + end_offset * (double)from_end;
        values[i * width] = pt_clampf((float)eased, low, high);
    }
}

static bool is_constant(const pt_samples *samples, int first_component, int width)
{
    for (int index = 1; index < samples->count; index++) {
        if (pt_values_distance(pt_sample_at(samples, index) + first_component,
                               samples->values + first_component, width) > 0) {
            return false;
        }
    }
    return true;
}

/* A rotation or a position is filtered as one vector, and other values number by number. */
static bool filter_run(pt_smoother *owner, const run_job *job, bool *has_changed)
{
    const pt_samples *samples = &job->samples;
    const pt_property property = job->curve->path.property;
    const bool is_vector =
        pt_property_is_rotation(property) || property == PT_TRANSLATION || property == PT_OBJECT_TRANSLATION;
    const int width = is_vector ? samples->width : 1;
    const pt_signal signal = {job->times,
                              pt_arena_allocate(&owner->scratch, samples->count * width, sizeof(double)),
                              width, samples->count, job->step};
    for (int first = 0; first < samples->width; first += width) {
        if (is_constant(samples, first, width)) {
            continue;
        }
        for (int i = 0; signal.values && i < samples->count * width; i++) {
            signal.values[i] = (double)pt_sample_at(samples, i / width)[first + i % width];
        }
        if (!signal.values || !filter_signal(owner, &signal, job->is_spike)) {
            return false;
        }
        for (int i = 0; i < width; i++) {
            store_component(job, signal.values + i, width, first + i, !is_vector);
        }
        *has_changed = true;
    }
    return true;
}

static bool smooth_run(pt_smoother *owner, pt_curve *curve, key_run run, key_run in_range, bool *has_changed)
{
    const int count = run.last - run.first + 1;
    run_job job = {curve, run,
                   .changed = {pt_max(run.first, in_range.first), pt_min(run.last, in_range.last)}};
    if (count < MIN_KEYS || job.changed.last - job.changed.first < 2) {
        return true;
    }
    job.step = usual_step(curve->times + run.first, count);
    const bool is_whole = count == pt_count(curve->times);
    job.padding = owner->loops && is_whole ? pt_min((int)((double)CONTEXT / job.step), count - 1) : 0;
    const int total = count + 2 * job.padding;
    pt_arena_reset(&owner->scratch);
    job.samples =
        (pt_samples){NULL, pt_arena_allocate(&owner->scratch, total, (size_t)curve->width * sizeof(float)),
                     curve->width, total};
    job.times = pt_arena_allocate(&owner->scratch, total, sizeof *job.times);
    job.is_spike = pt_arena_allocate_zeroed(&owner->scratch, total, sizeof *job.is_spike);
    if (!job.samples.values || !job.times || !job.is_spike) {
        return false;
    }
    fill_samples(&job);
    bool is_filtered = false;
    if (!filter_run(owner, &job, &is_filtered)) {
        return false;
    }
    *has_changed |= is_filtered;
    const int first = sample_of_key(&job, job.changed.first);
    const pt_samples result = {NULL, pt_sample_at(&job.samples, first), curve->width,
                               job.changed.last - job.changed.first + 1};
    for (int i = 1; i < result.count - 1; i++) {
        owner->spikes += job.is_spike[first + i];
    }
    return !is_filtered || pt_curve_replace_values(curve, job.changed.first, &result);
}

bool pt_smoother_run(pt_smoother *owner, pt_curve *curve)
{
    const pt_time_range range = owner->range;
    const pt_time_range context = {pt_maxf(range.first - CONTEXT, owner->sound.first),
                                   pt_minf(range.last + CONTEXT, owner->sound.last)};
    key_run in_range;
    key_run seen;
    pt_curve_keys_within(curve, range, &in_range.first, &in_range.last);
    pt_curve_keys_within(curve, context, &seen.first, &seen.last);
    bool has_changed = false;
    for (int key = seen.first, first = key; key <= seen.last; key++) {
        const float gap = key < seen.last ? curve->times[key + 1] - curve->times[key] : INFINITY;
        if (gap > (pt_curve_mode(curve, key) == PT_CUBIC ? LONGEST_CUBIC_GAP : LONGEST_GAP) ||
            gap < SHORTEST_GAP) {
            if (!smooth_run(owner, curve, (key_run){first, key}, in_range, &has_changed)) {
                return false;
            }
            first = key + 1;
        }
    }
    owner->curves += has_changed;
    return true;
}
