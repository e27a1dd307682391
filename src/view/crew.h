/* A crew draws the frames of a shot, whole frames to a thread, a batch at a time so that memory is bounded.
 */
#ifndef PT_CREW_H
#define PT_CREW_H

#include "view/output.h"
#include "view/shot.h"

typedef struct pt_crew {
    const pt_shot *shot;
    pt_frame_range frames;
    pt_progress progress;
    pt_pool *pool; /* NULL for a lone frame, whose renderer gets the threads instead */
    int size;
    int batch_size;
    pt_renderer *renderers; /* one a worker */
    pt_error *errors;       /* one an item of a batch */
} pt_crew;

/* The caller releases the crew, also on failure. */
pt_status pt_crew_init(pt_crew *crew, const pt_shot *shot, pt_frame_range frames, pt_progress progress,
                       pt_pool *pool, pt_error *error);
void pt_crew_release(pt_crew *crew);

typedef pt_status pt_crew_task(void *context, int item, int worker, pt_error *error);

/* Runs the task on up to batch_size items from `first`, and gives the failure of the earliest. */
pt_status pt_crew_run(pt_crew *crew, int first, int count, pt_crew_task *task, void *context,
                      pt_error *error);

/* Fails with PT_CANCELLED if the user has had enough. */
pt_status pt_crew_report(const pt_crew *crew, int done, int total, pt_error *error);

#endif
