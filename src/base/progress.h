/* Progress reports from a long job, and cancelling it. */
#ifndef PT_BASE_PROGRESS_H
#define PT_BASE_PROGRESS_H

#include <stdbool.h>

#include "base/error.h"

/* The callbacks run on the thread that started the job. A zeroed pt_progress does nothing. */
typedef struct pt_progress {
    /* Counts frames, from 0 before any file is opened. A job of several passes counts each anew. False
     * cancels. */
    bool (*step)(void *context, int done, int total);
    void (*finish)(void *context); /* when the job has ended, also on failure */
    void *context;
} pt_progress;

/* Fails with PT_CANCELLED if the user cancels. `progress` may be NULL. */
static inline pt_status pt_progress_step(const pt_progress *progress, int done, int total, pt_error *error)
{
    if (progress && progress->step && !progress->step(progress->context, done, total)) {
        return pt_fail(error, PT_CANCELLED, "stopped after %d of %d frames", done, total);
    }
    return PT_OK;
}

static inline void pt_progress_finish(const pt_progress *progress)
{
    if (progress->finish) {
        progress->finish(progress->context);
    }
}

#endif
