#include "output/frame_pipeline.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/limits.h"

enum { MOST_WINDOW = 2 * PT_MAX_THREADS + 3 };

pt_status pt_frame_pipeline_init(pt_frame_pipeline *pipeline, bool is_lone, pt_progress progress,
                                 pt_thread_pool *pool, pt_error *error)
{
    *pipeline = (pt_frame_pipeline){.progress = progress, .pool = is_lone ? NULL : pool};
    pipeline->size = pt_thread_pool_size(pipeline->pool);
    pipeline->window = 2 * pipeline->size + 3;
    pipeline->renderers = calloc((size_t)pipeline->size, sizeof *pipeline->renderers);
    if (!pipeline->renderers) {
        return pt_fail_memory(error);
    }
    pipeline->renderers[0].pool = is_lone ? pool : NULL;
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

typedef enum stage { DRAW, ENCODE, DELIVER, STAGE_COUNT } stage;

typedef struct line {
    const pt_frame_pipeline *pipeline;
    pt_frame_job work;
    pthread_mutex_t lock; /* of all below */
    pthread_cond_t changed;
    int next[STAGE_COUNT];    /* the first item that has not entered each stage */
    stage waits[MOST_WINDOW]; /* for which stage an item is ready; DRAW while it is being worked on */
    pt_error error;
} line;

/* The latest stage that has an item for this worker, or STAGE_COUNT. */
static stage find_work(const line *own, int worker)
{
    const int window = own->pipeline->window;
    for (stage wanted = worker == 0 ? DELIVER : ENCODE; wanted > DRAW; wanted--) {
        if (own->next[wanted] < own->next[wanted - 1] && own->waits[own->next[wanted] % window] == wanted) {
            return wanted;
        }
    }
    const int next = own->next[DRAW];
    return next < own->work.count && next - own->next[DELIVER] < window - 2 ? DRAW : STAGE_COUNT;
}

static pt_status perform(const line *own, stage which, int item, int worker, pt_error *error)
{
    const pt_frame_job *work = &own->work;
    pt_frame_task *const tasks[STAGE_COUNT] = {work->draw, work->encode, work->deliver};
    if (tasks[which] && tasks[which](work->context, item, worker, error) != PT_OK) {
        return error->status;
    }
    return which == DELIVER && !work->is_unreported
               ? pt_progress_step(&own->pipeline->progress, item + 1, work->count, error)
               : PT_OK;
}

/* Nobody leaves before the end, so each worker gets one call and the calling thread is among them. */
static void work_on(void *context, int call, int worker)
{
    (void)call;
    line *own = context;
    pthread_mutex_lock(&own->lock);
    while (own->error.status == PT_OK && own->next[DELIVER] < own->work.count) {
        const stage which = find_work(own, worker);
        if (which == STAGE_COUNT) {
            pthread_cond_wait(&own->changed, &own->lock);
            continue;
        }
        const int item = own->next[which]++;
        own->waits[item % own->pipeline->window] = DRAW;
        pthread_mutex_unlock(&own->lock);
        pt_error error;
        const pt_status status = perform(own, which, item, worker, &error);
        pthread_mutex_lock(&own->lock);
        own->waits[item % own->pipeline->window] = which + 1;
        if (status != PT_OK && own->error.status == PT_OK) {
            own->error = error;
        }
        pthread_cond_broadcast(&own->changed);
    }
    pthread_mutex_unlock(&own->lock);
}

pt_status pt_frame_pipeline_run(pt_frame_pipeline *pipeline, pt_frame_job work, pt_error *error)
{
    line own = {.pipeline = pipeline,
                .work = work,
                .lock = PTHREAD_MUTEX_INITIALIZER,
                .changed = PTHREAD_COND_INITIALIZER};
    pt_thread_pool_run(pipeline->pool, pipeline->size, work_on, &own);
    pthread_cond_destroy(&own.changed);
    pthread_mutex_destroy(&own.lock);
    if (own.error.status != PT_OK) {
        *error = own.error;
    }
    return own.error.status;
}
