/* Whether the current actions loop, and how. Blender counts frames from 1, so its clips have their first key
 * one frame after time 0. Playing that lead-in as a held pose would make a cycle stutter once per loop. */
#ifndef PT_EVAL_CYCLE_H
#define PT_EVAL_CYCLE_H

#include "eval/evaluate.h"

typedef struct pt_cycle {
    bool loops;        /* time `period` shows what time 0 does */
    float period;      /* seconds; the actions' end if they do not loop */
    float wrap_before; /* earlier times are in the lead-in, and show the end of the cycle */
} pt_cycle;

/* The seconds before anything moves, if they are no more than a frame at 8 frames a second. Otherwise 0: a
 * longer wait is part of the action. */
float pt_document_lead_in(const pt_document *document);

/* `travel` is how far a camera that follows the character goes, since a walk that it follows loops too. */
pt_status pt_cycle_find(const pt_document *document, pt_vec3 travel, pt_thread_pool *pool, pt_cycle *cycle,
                        pt_error *error);

/* The time on the actions' clock that a frame at `time` shows. */
static inline float pt_cycle_time(const pt_cycle *cycle, float time)
{
    return time < cycle->wrap_before ? time + cycle->period : time;
}

#endif
