/* The steps in which a document's springs are simulated, and whether they repeat. */
#ifndef PT_EVAL_SPRINGS_CLOCK_H
#define PT_EVAL_SPRINGS_CLOCK_H

#include "eval/springs/spring_rig.h"

/* VRM's drag is a loss in each step, and its files are tuned for this rate. */
enum { PT_SPRING_STEPS_A_SECOND = 60 };

typedef struct pt_spring_clock {
    double start, step; /* seconds */
    int loop_steps;     /* after which the motion repeats, or 0 */
    int last_step;      /* after which the springs hold still */

    /* link: for each rig, the rigid motion from the end of a loop back to its start. */
    const pt_affine *rewinds;
} pt_spring_clock;

/* The caller releases the link, also on failure. */
pt_status pt_spring_clock_find(pt_spring_clock *clock, const pt_document *document, const pt_spring_rig *rigs,
                               pt_error *error);

static inline float pt_spring_clock_time(const pt_spring_clock *clock, int step)
{
    return (float)(clock->start + clock->step * step);
}

#endif
