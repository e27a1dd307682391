/* Making a range of an action loop: its end meets its start in pose and velocity, apart from its travel. */
#ifndef PT_OPS_CLEAN_LOOP_H
#define PT_OPS_CLEAN_LOOP_H

#include "ops/clean/clip.h"

typedef struct pt_loop_report {
    int curves;    /* that changed */
    int replanted; /* joints whose contacts at the seam were found anew: see ops/clean/loop_contacts.h */
    float blend;   /* seconds on each side of the seam */

    /* The seam as it was, at the joint where it was worst: centimetres, and centimetres a second. */
    float gap, velocity_gap;

    /* What the loop continues, and what was too small for that and has been removed: centimetres, and
     * degrees. */
    float travel, turn;
    float drift, drift_turn;
} pt_loop_report;

/* Closes the clip's range. The change fades over `blend` seconds on each side of the seam, also outside the
 * range; 0 chooses the time by the size of the gap. `curves` are a writable copy of the clip's. False if
 * memory runs out, which may leave the curves half changed. */
bool pt_clip_close_loop(pt_clip *clip, pt_curve *curves, float blend, pt_loop_report *report);

#endif
