/* The way that a camera takes to stay with a travelling character. */
#ifndef PT_RENDER_CAMERA_DOLLY_H
#define PT_RENDER_CAMERA_DOLLY_H

#include "eval/evaluate.h"

enum { PT_MAX_DOLLY_STEPS = 160 };

/* A zeroed one stands still. */
typedef struct pt_dolly {
    int steps;
    float seconds;
    pt_vec3 start;                          /* where the root is at first */
    pt_vec3 offset;                         /* added to all points */
    pt_vec3 points[PT_MAX_DOLLY_STEPS + 1]; /* level, from the first, at even times */
} pt_dolly;

/* Into how many even steps an action of this length is cut, to see where it goes. */
int pt_dolly_step_count(float seconds);

/* The smoothed way of the first object's root over the current actions. Both ends are exact, so a walk that
 * loops does so in the picture too. */
pt_status pt_dolly_build(pt_dolly *dolly, const pt_document *document, pt_evaluation *scratch,
                         pt_error *error);

pt_vec3 pt_dolly_at(const pt_dolly *dolly, float time);

/* The longer side of the rectangle that holds it. */
float pt_dolly_extent(const pt_dolly *dolly);

#endif
