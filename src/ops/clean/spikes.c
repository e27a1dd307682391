#include "ops/clean/spikes.h"

#include <math.h>

#include "base/scalar.h"
#include <string.h>

enum { NEIGHBOURS = 4 }; /* samples on each side that show how rough the signal is there */

static const double LONGEST_SPIKE = 0.026; /* seconds */

/* How many times a spike exceeds the roughness around it, and a cut the steps around it. The first and last
 * frames need less, since many clips have a T-pose there. */
static const double SPIKE_RATIO = 3;
static const double CUT_RATIO = 30;
static const double END_CUT_RATIO = 4;

/* Differences below this share of a value are rounding. */
static const double ROUNDING = 1e-5;

typedef struct vector {
    double at[PT_SIGNAL_MAX_WIDTH];
} vector;

static double dot(const vector *a, const vector *b)
{
    double sum = 0;
    for (int i = 0; i < PT_SIGNAL_MAX_WIDTH; i++) {
        sum += a->at[i] * b->at[i];
    }
    return sum;
}

/* The value, at the time of the sample `index`, of the polynomial through some other samples. */
static vector predict(const pt_signal *signal, int index, const int *known, int count)
{
    const double *times = signal->times;
    vector sum = {{0}};
    for (int k = 0; k < count; k++) {
        double above = 1;
        double below = 1;
        for (int other = 0; other < count; other++) {
            above *= other == k ? 1 : times[index] - times[known[other]];
            below *= other == k ? 1 : times[known[k]] - times[known[other]];
        }
        const double weight = above / below;
        for (int i = 0; i < signal->width; i++) {
            sum.at[i] += weight * pt_signal_at(signal, known[k])[i];
        }
    }
    return sum;
}

/* The samples on one side of a spike: `count` of them from `near` on, in a direction of 1 or -1. Two give a
 * line, and three a parabola, which follows fast motion better but makes more of noise. */
typedef struct flank {
    int near, direction, count;
} flank;

static bool is_in_signal(const pt_signal *signal, flank side)
{
    const int far = side.near + (side.count - 1) * side.direction;
    return far >= 0 && far < signal->count;
}

/* From where the flank leads to the sample `index`. */
static vector offset_from(const pt_signal *signal, int index, flank side)
{
    const int known[] = {side.near, side.near + side.direction, side.near + 2 * side.direction};
    vector offset = predict(signal, index, known, side.count);
    for (int i = 0; i < signal->width; i++) {
        offset.at[i] = pt_signal_at(signal, index)[i] - offset.at[i];
    }
    return offset;
}

static double squared_offset(const pt_signal *signal, int index, flank side)
{
    const vector offset = offset_from(signal, index, side);
    return dot(&offset, &offset);
}

static double squared_rounding(const pt_signal *signal, int index)
{
    double sum = 1;
    for (int i = 0; i < signal->width; i++) {
        sum += pt_signal_at(signal, index)[i] * pt_signal_at(signal, index)[i];
    }
    return sum * ROUNDING * ROUNDING;
}

/* The mean square by which a flank's own samples miss where those beyond them lead. */
static double squared_roughness(const pt_signal *signal, flank side)
{
    double sum = 0;
    int count = 0;
    for (side.near += side.direction; count < NEIGHBOURS && is_in_signal(signal, side);
         side.near += side.direction) {
        sum += squared_offset(signal, side.near - side.direction, side);
        count++;
    }
    return count > 0 ? sum / count : 0;
}

static bool is_spike_at(const pt_signal *signal, int first, int last, int flank_samples)
{
    const flank before = {first - 1, -1, flank_samples};
    const flank after = {last + 1, 1, flank_samples};
    if (!is_in_signal(signal, before) || !is_in_signal(signal, after)) {
        return false;
    }
    const vector rise = offset_from(signal, first, before);
    const vector fall = offset_from(signal, last, after);
    const double height = fmin(dot(&rise, &rise), dot(&fall, &fall)) / (SPIKE_RATIO * SPIKE_RATIO);
    if (dot(&rise, &fall) <= 0 || height <= squared_rounding(signal, first)) {
        return false;
    }
    /* Each flank must lead to the other, within what its reach across the spike makes of noise. */
    const double reach = (last - first + 2) * (flank_samples - 1);
    const double disagreement =
        fmin(squared_offset(signal, last + 1, before), squared_offset(signal, first - 1, after));
    return height > disagreement / (reach * reach) &&
           height > (squared_roughness(signal, before) + squared_roughness(signal, after)) / 2;
}

/* Puts the samples on the cubic through the two samples on each side. */
static void interpolate(const pt_signal *signal, int first, int last)
{
    const int known[] = {first - 2, first - 1, last + 1, last + 2};
    for (int index = first; index <= last; index++) {
        const vector value = predict(signal, index, known, PT_COUNT_OF(known));
        memcpy(pt_signal_at(signal, index), value.at, (size_t)signal->width * sizeof(double));
    }
}

/* Tries each length of spike, up to `longest`, where a sample is far off its earlier flank. */
static void remove_with_flanks(const pt_signal *signal, int flank_samples, int longest, bool *is_spike)
{
    double recent[NEIGHBOURS] = {0}; /* the squared offsets of the last samples */
    for (int first = flank_samples; first < signal->count; first++) {
        const flank before = {first - 1, -1, flank_samples};
        double offset = squared_offset(signal, first, before);
        const double roughness = (recent[0] + recent[1] + recent[2] + recent[3]) / NEIGHBOURS;
        for (int last = first; offset > SPIKE_RATIO * SPIKE_RATIO * roughness / 2 && last < first + longest;
             last++) {
            if (is_spike_at(signal, first, last, flank_samples)) {
                interpolate(signal, first, last);
                is_spike[first] = true;
                offset = squared_offset(signal, first, before);
                break;
            }
        }
        recent[first % NEIGHBOURS] = offset;
    }
}

void pt_signal_remove_spikes(const pt_signal *signal, bool *is_spike)
{
    remove_with_flanks(signal, 2, pt_clamp((int)(LONGEST_SPIKE / signal->step), 1, NEIGHBOURS), is_spike);
    remove_with_flanks(signal, 3, 1, is_spike);
}

static double squared_speed(const pt_signal *signal, int index)
{
    const double seconds = signal->times[index + 1] - signal->times[index];
    double sum = 0;
    for (int i = 0; i < signal->width; i++) {
        const double change = pt_signal_at(signal, index + 1)[i] - pt_signal_at(signal, index)[i];
        sum += change * change;
    }
    return sum / (seconds * seconds);
}

bool pt_signal_cuts_after(const pt_signal *signal, int index)
{
    const double ratio = index == 0 || index == signal->count - 2 ? END_CUT_RATIO : CUT_RATIO;
    const double limit = squared_speed(signal, index) / (ratio * ratio);
    for (int other = pt_max(index - NEIGHBOURS, 0); other <= pt_min(index + NEIGHBOURS, signal->count - 2);
         other++) {
        if (other != index && squared_speed(signal, other) >= limit) {
            return false;
        }
    }
    return limit * signal->step * signal->step > squared_rounding(signal, index);
}
