#include "output/frame_pipeline.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/limits.h"

enum { MAX_WINDOW = 2 * PT_MAX_THREADS + 3 };

pt_status pt_frame_pipeline_init(pt_frame_pipeline *pipeline, bool is_single_frame, pt_progress progress,
                                 pt_thread_pool *pool, pt_error *error)
{
    *pipeline = (pt_frame_pipeline){.progress = progress, .pool = is_single_frame ? NULL : pool};
    pipeline->size = pt_thread_pool_size(pipeline->pool);
    pipeline->window = 2 * pipeline->size + 3;
    pipeline->renderers = calloc((size_t)pipeline->size, sizeof *pipeline->renderers);
    if (!pipeline->renderers) {
        return pt_fail_memory(error);
    }
    pipeline->renderers[0].pool = is_single_frame ? pool : NULL;
    return PT_OK;
}

void pt_frame_pipeline_release(pt_frame_pipeline *pipeline)
{
    for (int worker = 0; pipeline->renderers && worker < pipeline->size; worker++) {
        pt_renderer_release(&pipeline->renderers[worker]);
    }
    free(pipeline->renderers);
    *pipeline = (pt_frame_pipeline){0};
}

typedef enum pipeline_stage { DRAW, ENCODE, DELIVER, STAGE_COUNT } pipeline_stage;

typedef struct pipeline_run {
    const pt_frame_pipeline *pipeline;
    pt_frame_job work;
    pthread_mutex_t lock; /* guards the fields below */
    pthread_cond_t changed;
    int next[STAGE_COUNT]; /* the first item that has not entered each stage */
    pipeline_stage
        ready_for[MAX_WINDOW]; /* the stage that each item is ready for; DRAW while it is being worked on */
    pt_error error;
} pipeline_run;

/* The latest stage that has an item for this worker, or STAGE_COUNT. */
static pipeline_stage find_stage(const pipeline_run *run, int worker)
{
    const int window = run->pipeline->window;
    for (pipeline_stage wanted = worker == 0 ? DELIVER : ENCODE; wanted > DRAW; wanted--) {
        if (run->next[wanted] < run->next[wanted - 1] &&
            run->ready_for[run->next[wanted] % window] == wanted) {
            return wanted;
        }
    }
    const int next = run->next[DRAW];
    return next < run->work.count && next - run->next[DELIVER] < window - 2 ? DRAW : STAGE_COUNT;
}

static pt_status run_stage(const pipeline_run *run, pipeline_stage which, int item, int worker,
                           pt_error *error)
{
    const pt_frame_job *work = &run->work;
    pt_frame_task *const tasks[STAGE_COUNT] = {work->draw, work->encode, work->deliver};
    if (tasks[which] && tasks[which](work->context, item, worker, error) != PT_OK) {
        return error->status;
    }
    return which == DELIVER && !work->hides_progress
               ? pt_progress_step(&run->pipeline->progress, item + 1, work->count, error)
               : PT_OK;
}

/* No worker returns before the end, so each gets one call, and the calling thread is among them. */
static void run_worker(void *context, int call, int worker)
{
    (void)call;
    pipeline_run *run = context;
    pthread_mutex_lock(&run->lock);
    while (run->error.status == PT_OK && run->next[DELIVER] < run->work.count) {
        const pipeline_stage which = find_stage(run, worker);
        if (which == STAGE_COUNT) {
            pthread_cond_wait(&run->changed, &run->lock);
            continue;
        }
        const int item = run->next[which]++;
        run->ready_for[item % run->pipeline->window] = DRAW;
        pthread_mutex_unlock(&run->lock);
        pt_error error;
        const pt_status status = run_stage(run, which, item, worker, &error);
        pthread_mutex_lock(&run->lock);
        run->ready_for[item % run->pipeline->window] = which + 1;
        if (status != PT_OK && run->error.status == PT_OK) {
            run->error = error;
        }
        pthread_cond_broadcast(&run->changed);
    }
    pthread_mutex_unlock(&run->lock);
}

pt_status pt_frame_pipeline_run(pt_frame_pipeline *pipeline, pt_frame_job work, pt_error *error)
{
    pipeline_run run = {.pipeline = pipeline,
                        .work = work,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER};
    pt_thread_pool_run(pipeline->pool, pipeline->size, run_worker, &run);
    pthread_cond_destroy(&run.changed);
    pthread_mutex_destroy(&run.lock);
    if (run.error.status != PT_OK) {
        *error = run.error;
    }
    return run.error.status;
}
