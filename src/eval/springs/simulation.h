/* A document's springs over time. They are simulated in fixed steps from the start, so a step's result does
 * not depend on what has been asked for before. A checkpoint at the start of each span of steps keeps the
 * work linear. */
#ifndef PT_EVAL_SPRINGS_SIMULATION_H
#define PT_EVAL_SPRINGS_SIMULATION_H

#include "eval/springs/clock.h"
#include "eval/springs/step.h"

enum { PT_SPAN_STEPS = 32 };

typedef struct pt_spring_span {
    /* link, or NULL: every spring bone's swing at the span's first step, and then after each of its steps */
    const pt_quat *swings;
    int index;
} pt_spring_span;

/* All the pointers are links. */
typedef struct pt_spring_simulation {
    const pt_document *document;
    const pt_spring_rig *rigs;
    pt_spring_clock clock;
    const pt_spring_state *const *checkpoints;
    const pt_spring_span *spans; /* the recent ones, each at its index modulo their count */
} pt_spring_simulation;

/* A new block of one simulation, which retains the document. */
pt_status pt_spring_simulation_create(const pt_document *document, const pt_spring_simulation **simulation,
                                      pt_error *error);

/* The swing of each spring bone at a time, in the order of the rigs. Replaces *simulation if it is shared and
 * has to go further. */
pt_status pt_spring_simulation_sample(const pt_spring_simulation **simulation, float time, pt_quat *swings,
                                      pt_error *error);

#endif
