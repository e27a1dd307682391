/* A low-pass filter with no lag, for samples at any spacing: the Whittaker-Henderson smoother of order 3.
 * It minimises the squared distance from the samples plus a multiple of the squared third derivative, and so
 * passes a frequency f by 1 / (1 + (f / cutoff)^6), and a parabola exactly. */
#ifndef PT_OPS_CLEAN_LOWPASS_H
#define PT_OPS_CLEAN_LOWPASS_H

#include <stdbool.h>

#include "base/arena.h"

enum { PT_LOWPASS_ORDER = 3 };

/* One row of the factors L and D of the banded system. */
typedef struct pt_lowpass_row {
    double weight;                  /* the seconds that the sample stands for */
    double diagonal;                /* of D */
    double below[PT_LOWPASS_ORDER]; /* of L: the entries under this row's diagonal */
} pt_lowpass_row;

typedef struct pt_lowpass {
    pt_lowpass_row *rows; /* in the arena */
    int count;
} pt_lowpass;

/* The times must rise strictly, and `step` is their usual distance. The cutoff, in hertz, must be below half
 * of 1 / step. False if memory runs out. */
bool pt_lowpass_create(pt_lowpass *filter, const double *times, int count, double step, double cutoff,
                       pt_arena *arena);

/* Each sample has `width` numbers. The output must not overlap the input. */
void pt_lowpass_apply(const pt_lowpass *filter, const double *input, int width, double *output);

#endif
