/* Taking the jitter and the spikes out of an action's densely keyed curves. */
#ifndef PT_OPS_CLEAN_SMOOTH_H
#define PT_OPS_CLEAN_SMOOTH_H

#include "ops/clean/clip.h"

typedef struct pt_smooth_report {
    int curves; /* that changed */
    int spikes; /* counted in each curve */

    /* In centimetres. Jitter is how far a joint is from the path through the two frames before and after, as
     * a root mean square over the joints and frames. */
    float jitter_before, jitter_after;
    float largest_change; /* of a joint's position */
} pt_smooth_report;

/* Changes only the values of keys, and not the first and last in the range. Steady vibration above `cutoff`
 * hertz counts as jitter. `curves` are a writable copy of the clip's. False if memory runs out, which may
 * leave the curves half changed. */
bool pt_clip_smooth(pt_clip *clip, pt_curve *curves, float cutoff, pt_smooth_report *report);

#endif
