/* A crew takes numbered items, such as frames, through up to three stages. Each thread takes whole items, and
 * only a few are under way at once, so memory does not grow with their number. */
#ifndef PT_OUTPUT_FRAME_PIPELINE_H
#define PT_OUTPUT_FRAME_PIPELINE_H

#include "base/progress.h"
#include "render/renderer.h"

typedef struct pt_frame_pipeline {
    pt_progress progress;
    pt_thread_pool *pool; /* NULL for a lone frame, whose renderer gets the threads instead */
    int size;
    /* An item's results can be kept at its number modulo this, until the next has been delivered. */
    int window;
    pt_renderer *renderers; /* one a worker */
} pt_frame_pipeline;

/* The caller releases the crew, also on failure. */
pt_status pt_frame_pipeline_init(pt_frame_pipeline *pipeline, bool is_lone, pt_progress progress,
                                 pt_thread_pool *pool, pt_error *error);
void pt_frame_pipeline_release(pt_frame_pipeline *pipeline);

typedef pt_status pt_frame_task(void *context, int item, int worker, pt_error *error);

/* The last two stages may be NULL. */
typedef struct pt_frame_job {
    int count;
    pt_frame_task *draw;
    pt_frame_task *encode;  /* once the item and all before it are drawn */
    pt_frame_task *deliver; /* in order, on the calling thread */
    void *context;
    bool is_unreported;
} pt_frame_job;

/* Stops at the first failure, or with PT_CANCELLED if the user has had enough. */
pt_status pt_frame_pipeline_run(pt_frame_pipeline *pipeline, pt_frame_job work, pt_error *error);

#endif
