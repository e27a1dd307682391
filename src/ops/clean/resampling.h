/* Reading a curve at a list of times, and writing such samples back into it. */
#ifndef PT_OPS_CLEAN_RESAMPLING_H
#define PT_OPS_CLEAN_RESAMPLING_H

#include "model/curve.h"

/* Values at ascending times. The arrays are borrowed. */
typedef struct pt_samples {
    const float *times;
    float *values; /* `width` floats for each time */
    int width, count;
} pt_samples;

static inline float *pt_sample_at(const pt_samples *samples, int index)
{
    return samples->values + index * samples->width;
}

/* Whether a curve has the weights of morphs or of an expression, which run from about 0 to 1. */
static inline bool pt_curve_has_weights(const pt_curve *curve)
{
    const pt_property property = curve->path.property;
    return property == PT_MORPH_WEIGHTS || property == PT_MORPH || property == PT_EXPRESSION;
}

/* The first key at or after the range's start, and the last at or before its end. */
void pt_curve_keys_within(const pt_curve *curve, pt_time_range range, int *first, int *last);

/* The lowest and highest value that any key has in one component. */
void pt_curve_extremes(const pt_curve *curve, int component, float *low, float *high);

/* Negates rotations so that each lies in the hemisphere of the one before. */
void pt_samples_align_rotations(const pt_samples *samples);

/* The same for a curve's keys and tangents, if it is a rotation. False if memory runs out. */
bool pt_curve_align_rotations(pt_curve *curve);

/* Fills the samples' values. Rotations are unit and aligned. */
void pt_curve_read_samples(const pt_curve *curve, const pt_samples *samples);

/* Gives the curve these values, with a key for each, and leaves the rest of it as it is. Rotations are
 * normalized. False if memory runs out, which may leave the curve half changed. */
bool pt_curve_write_samples(pt_curve *curve, const pt_samples *samples);

/* pt_curve_write_samples for the values of consecutive keys that the curve already has. */
bool pt_curve_replace_values(pt_curve *curve, int first_key, const pt_samples *samples);

/* The distance between two vectors of `width` floats. */
float pt_values_distance(const float *a, const float *b, int width);

#endif
