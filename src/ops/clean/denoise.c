#include "ops/clean/denoise.h"

#include <math.h>
#include <string.h>

#include "base/scalar.h"
#include "ops/clean/lowpass.h"

enum {
    MAX_UPPER_BANDS = 3,
    LOWER_BANDS = 2,
    MAX_MEDIAN_SAMPLES = 15, /* taken evenly from a block */
};

/* Seconds: the blocks in which the steady energy is measured. An impact is far shorter. */
static const double BLOCK_SECONDS = 0.4;

/* The highest frequency at which a band starts, as a share of half the sampling rate. */
static const double HIGHEST_SPLIT = 0.75;

/* A band is removed where its energy is below these multiples of the noise: the lowest upper band, the bands
 * above that, where a capture's glitches far outnumber its impacts, and the lower bands. */
static const double UPPER_THRESHOLD = 8;
static const double TOP_THRESHOLD = 60;
static const double LOWER_THRESHOLD = 2.5;

/* An impact, where only the velocity jumps, has more energy in each band than in the one above. A pop or a
 * burst of noise has no more. These are the ratios at which a band starts to be kept, and is kept whole. */
static const double POP_SLOPE = 1;
static const double IMPACT_SLOPE = 2.5;

/* Taking a residual twice raises its cutoff, and this factor lowers it again. */
static const double TWICE_FILTERED = 0.86;

/* The time constant with which energy is averaged, in periods of a band. */
static const double ENERGY_PERIODS = 0.35;

typedef struct band {
    double *values;
    double *energy;   /* for each sample */
    double *noise;    /* for each sample: the energy of the noise */
    double low, high; /* hertz */
} band;

typedef struct denoiser {
    const pt_signal *signal; /* holds what is left below the bands so far */
    double *filtered;        /* scratch, as large as the signal's values */
    pt_arena *arena;
} denoiser;

static void measure_energy(const pt_signal *signal, const band *own)
{
    for (int index = 0; index < signal->count; index++) {
        const double *value = own->values + index * signal->width;
        double energy = 0;
        for (int i = 0; i < signal->width; i++) {
            energy += value[i] * value[i];
        }
        own->energy[index] = energy;
    }
}

/* Averages forward and then backward with an exponential window, which leaves no lag. */
static void average_energy(const pt_signal *signal, const band *own)
{
    const double memory = ENERGY_PERIODS / own->low;
    const double kept = memory / (memory + signal->step);
    for (int index = 1; index < signal->count; index++) {
        own->energy[index] += kept * (own->energy[index - 1] - own->energy[index]);
    }
    for (int index = signal->count - 2; index >= 0; index--) {
        own->energy[index] += kept * (own->energy[index + 1] - own->energy[index]);
    }
}

/* Moves what lies above `own->low` from the signal into the band. Taking the residual twice keeps motion just
 * below that frequency out of the band. */
static bool split_off(const denoiser *job, band *own)
{
    const pt_signal *signal = job->signal;
    const int total = signal->count * signal->width;
    pt_lowpass filter;
    own->values = pt_arena_allocate(job->arena, total, sizeof(double));
    own->energy = pt_arena_allocate(job->arena, signal->count, sizeof(double));
    own->noise = pt_arena_allocate(job->arena, signal->count, sizeof(double));
    if (!own->values || !own->energy || !own->noise ||
        !pt_lowpass_create(&filter, signal->times, signal->count, signal->step, TWICE_FILTERED * own->low,
                           job->arena)) {
        return false;
    }
    memcpy(own->values, signal->values, (size_t)total * sizeof(double));
    for (int pass = 0; pass < 2; pass++) {
        pt_lowpass_apply(&filter, own->values, signal->width, job->filtered);
        for (int i = 0; i < total; i++) {
            own->values[i] -= job->filtered[i];
        }
    }
    for (int i = 0; i < total; i++) {
        signal->values[i] -= own->values[i];
    }
    measure_energy(signal, own);
    return true;
}

static double median_of(const double *numbers, int count)
{
    double sorted[MAX_MEDIAN_SAMPLES] = {0};
    const int taken = pt_min(count, MAX_MEDIAN_SAMPLES);
    for (int i = 0; i < taken; i++) {
        const double number = numbers[i * count / taken];
        int place = i;
        for (; place > 0 && sorted[place - 1] > number; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = number;
    }
    return sorted[taken / 2];
}

/* Each sample gets the highest median energy among the overlapping blocks that it lies in. */
static void measure_steady_energy(const pt_signal *signal, const band *own)
{
    const int length = pt_min(pt_max((int)(BLOCK_SECONDS / signal->step), MAX_MEDIAN_SAMPLES), signal->count);
    memset(own->noise, 0, (size_t)signal->count * sizeof *own->noise);
    for (int start = 0, end = 0; end < signal->count; start += pt_max(length / 3, 1)) {
        end = pt_min(start + length, signal->count);
        const double median = median_of(own->energy + end - length, length);
        for (int index = end - length; index < end; index++) {
            own->noise[index] = own->noise[index] > median ? own->noise[index] : median;
        }
    }
}

/* White noise has the same energy for each hertz. The quietest upper band tells how much. */
static void infer_lower_noise(const pt_signal *signal, const band *bands, int upper_count, const band *own)
{
    for (int index = 0; index < signal->count; index++) {
        double density = (double)INFINITY;
        for (int i = 0; i < upper_count; i++) {
            const double implied = bands[i].noise[index] / (bands[i].high - bands[i].low);
            density = implied < density ? implied : density;
        }
        own->noise[index] = density * (own->high - own->low);
    }
}

/* 0 up to the threshold, and then rising smoothly to 1. */
static double gain_of(double energy, double threshold)
{
    if (energy <= threshold) {
        return 0;
    }
    const double ratio = threshold / energy;
    return 1 - ratio * ratio;
}

/* `below` is the next band down for an upper band, and NULL for a lower band. */
static void add_back(const pt_signal *signal, const band *own, double threshold, const band *below)
{
    for (int index = 0; index < signal->count; index++) {
        const double energy = own->energy[index];
        double gain = gain_of(energy, threshold * own->noise[index]);
        if (below && gain > 0) {
            const double slope = below->energy[index] / energy;
            gain *= (double)pt_smooth_step((float)((slope - POP_SLOPE) / (IMPACT_SLOPE - POP_SLOPE)));
        }
        for (int i = index * signal->width; i < (index + 1) * signal->width; i++) {
            signal->values[i] += gain * own->values[i];
        }
    }
}

bool pt_signal_denoise(const pt_signal *signal, double cutoff, pt_arena *arena)
{
    const denoiser job = {signal, pt_arena_allocate(arena, signal->count * signal->width, sizeof(double)),
                          arena};
    const double nyquist = 0.5 / signal->step;
    double low = fmin(cutoff, HIGHEST_SPLIT * nyquist);
    int upper_count = 1;
    for (; upper_count < MAX_UPPER_BANDS && 2 * low <= HIGHEST_SPLIT * nyquist; upper_count++) {
        low *= 2;
    }
    band bands[MAX_UPPER_BANDS + LOWER_BANDS];
    for (int i = 0; i < upper_count + LOWER_BANDS; i++) {
        bands[i] =
            (band){.low = i > 0 ? bands[i - 1].low / 2 : low, .high = i > 0 ? bands[i - 1].low : nyquist};
        if (!job.filtered || !split_off(&job, &bands[i])) {
            return false;
        }
        if (i < upper_count) {
            measure_steady_energy(signal, &bands[i]);
        } else {
            infer_lower_noise(signal, bands, upper_count, &bands[i]);
        }
        average_energy(signal, &bands[i]);
    }
    for (int i = 0; i < upper_count + LOWER_BANDS; i++) {
        if (i < upper_count) {
            add_back(signal, &bands[i], i < upper_count - 1 ? TOP_THRESHOLD : UPPER_THRESHOLD, &bands[i + 1]);
        } else {
            add_back(signal, &bands[i], LOWER_THRESHOLD, NULL);
        }
    }
    return true;
}
