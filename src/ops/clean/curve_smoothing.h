/* Taking the jitter and the spikes out of one curve, wherever its keys are dense. */
#ifndef PT_OPS_CLEAN_CURVE_SMOOTHING_H
#define PT_OPS_CLEAN_CURVE_SMOOTHING_H

#include "base/arena.h"
#include "model/curve.h"

typedef struct pt_smoother {
    pt_time_range range; /* whose first and last keys stay as they are */
    pt_time_range sound; /* the action without its stray frames, which stay too */
    float cutoff;        /* hertz */
    bool loops;          /* the action's last pose repeats its first */

    int curves, spikes; /* counts of what has been changed */
    pt_arena scratch;   /* for the caller to release */
} pt_smoother;

/* False if memory runs out, which may leave the curve half changed. */
bool pt_smoother_run(pt_smoother *owner, pt_curve *curve);

#endif
