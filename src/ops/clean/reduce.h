/* Thinning an action's keys, within a tolerance in world space. */
#ifndef PT_OPS_CLEAN_REDUCE_H
#define PT_OPS_CLEAN_REDUCE_H

#include "ops/clean/clip.h"

/* Straight segments play alike in every program. Cubic segments need fewer keys, and are what PT_REDUCE_AUTO
 * falls back on if straight ones would miss the tolerance, or leave a fast capture with many keys. */
typedef enum pt_reduce_interpolation {
    PT_REDUCE_AUTO,
    PT_REDUCE_LINEAR,
    PT_REDUCE_CUBIC
} pt_reduce_interpolation;

#define PT_REDUCE_INTERPOLATION_NAMES "auto|slerp|cubic"

typedef struct pt_reduce_options {
    float tolerance; /* centimetres */
    pt_reduce_interpolation interpolation;
} pt_reduce_options;

/* The counts are of the chosen curves, within the range. */
typedef struct pt_key_counts {
    int keys;  /* summed over the curves */
    int times; /* at which any curve has a key */
} pt_key_counts;

typedef struct pt_reduce_report {
    pt_key_counts before, after;
    float largest_error; /* of any joint or probe, in centimetres */
    bool is_cubic;
} pt_reduce_report;

/* Only drops keys; those that stay keep their times and values. `curves` are a writable copy of the clip's.
 * False if memory runs out, which may leave the curves half changed. */
bool pt_clip_reduce(pt_clip *clip, pt_curve *curves, const pt_reduce_options *options,
                    pt_reduce_report *report);

#endif
