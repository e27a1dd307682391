/* A pipeline takes numbered items, such as frames, through up to three stages. Each thread takes whole
 * items, and only a few are in progress at once, so memory does not grow with their number. */
#ifndef PT_OUTPUT_FRAME_PIPELINE_H
#define PT_OUTPUT_FRAME_PIPELINE_H

#include "base/progress.h"
#include "render/renderer.h"

typedef struct pt_frame_pipeline {
    pt_progress progress;
    pt_thread_pool *pool; /* NULL for a single frame, whose renderer gets the threads instead */
    int size;
    /* An item's results can be kept in slot `item % window` until the next item has been delivered. */
    int window;
    pt_renderer *renderers; /* one for each worker */
} pt_frame_pipeline;

/* The caller releases the pipeline, also on failure. */
pt_status pt_frame_pipeline_init(pt_frame_pipeline *pipeline, bool is_single_frame, pt_progress progress,
                                 pt_thread_pool *pool, pt_error *error);
void pt_frame_pipeline_release(pt_frame_pipeline *pipeline);

typedef pt_status pt_frame_task(void *context, int item, int worker, pt_error *error);

/* `encode` and `deliver` may be NULL. */
typedef struct pt_frame_job {
    int count;
    pt_frame_task *draw;
    pt_frame_task *encode;  /* once the item and all before it are drawn */
    pt_frame_task *deliver; /* in order, on the calling thread */
    void *context;
    bool hides_progress;
} pt_frame_job;

/* Stops at the first failure, or with PT_CANCELLED if the user cancels. */
pt_status pt_frame_pipeline_run(pt_frame_pipeline *pipeline, pt_frame_job work, pt_error *error);

#endif
