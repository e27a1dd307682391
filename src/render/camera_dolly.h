/* The path along which the camera follows a travelling character. */
#ifndef PT_RENDER_CAMERA_DOLLY_H
#define PT_RENDER_CAMERA_DOLLY_H

#include "eval/evaluate.h"

enum { PT_MAX_DOLLY_STEPS = 160 };

/* A zeroed dolly stands still. */
typedef struct pt_dolly {
    int steps;
    float seconds;
    pt_vec3 start;                          /* the root's position at time 0 */
    pt_vec3 offset;                         /* added to all points */
    pt_vec3 points[PT_MAX_DOLLY_STEPS + 1]; /* horizontal offsets from `start`, at even times */
} pt_dolly;

/* How many even steps an action of this length is sampled in, for the dolly and for framing. */
int pt_dolly_step_count(float seconds);

/* The smoothed path of the first object's root over the current actions. Both ends are exact, so a looping
 * walk also loops in the picture. `prefers_raw` is as for pt_shown_joints_of. */
pt_status pt_dolly_build(pt_dolly *dolly, const pt_document *document, bool prefers_raw,
                         pt_evaluation *scratch, pt_error *error);

pt_vec3 pt_dolly_at(const pt_dolly *dolly, float time);

/* The longer side of the path's bounding rectangle. */
float pt_dolly_extent(const pt_dolly *dolly);

#endif
