#include "view/crew.h"

#include <stdlib.h>

/* More frames a batch waste less at its end, where threads wait for the slowest. */
enum { FRAMES_A_WORKER = 4 };

pt_status pt_crew_init(pt_crew *crew, const pt_shot *shot, pt_frame_range frames, pt_progress progress,
                       pt_pool *pool, pt_error *error)
{
    const bool lone = frames.count == 1;
    *crew = (pt_crew){.shot = shot, .frames = frames, .progress = progress, .pool = lone ? NULL : pool};
    crew->size = pt_pool_size(crew->pool);
    crew->batch_size = crew->size * FRAMES_A_WORKER;
    crew->renderers = calloc((size_t)crew->size, sizeof *crew->renderers);
    crew->errors = calloc((size_t)crew->batch_size, sizeof *crew->errors);
    if (!crew->renderers || !crew->errors) {
        return pt_fail_memory(error);
    }
    crew->renderers[0].pool = lone ? pool : NULL;
    return PT_OK;
}

void pt_crew_release(pt_crew *crew)
{
    for (int worker = 0; crew->renderers && worker < crew->size; worker++) {
        pt_renderer_release(&crew->renderers[worker]);
    }
    free(crew->renderers);
    free(crew->errors);
    *crew = (pt_crew){0};
}

typedef struct batch {
    pt_crew_task *task;
    void *context;
    int first;
    pt_error *errors;
} batch;

static void run_item(void *context, int item, int worker)
{
    const batch *job = context;
    job->errors[item].status = job->task(job->context, job->first + item, worker, &job->errors[item]);
}

pt_status pt_crew_run(pt_crew *crew, int first, int count, pt_crew_task *task, void *context, pt_error *error)
{
    batch job = {task, context, first, crew->errors};
    pt_pool_run(crew->pool, count, run_item, &job);
    for (int item = 0; item < count; item++) {
        if (crew->errors[item].status != PT_OK) {
            *error = crew->errors[item];
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_crew_report(const pt_crew *crew, int done, int total, pt_error *error)
{
    if (crew->progress.step && !crew->progress.step(crew->progress.context, done, total)) {
        return pt_fail(error, PT_CANCELLED, "stopped after %d of %d frames", done, total);
    }
    return PT_OK;
}
