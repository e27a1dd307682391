#include "output/crew.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/limits.h"

enum { MOST_WINDOW = 2 * PT_MAX_THREADS + 3 };

pt_status pt_crew_init(pt_crew *crew, bool is_lone, pt_progress progress, pt_pool *pool, pt_error *error)
{
    *crew = (pt_crew){.progress = progress, .pool = is_lone ? NULL : pool};
    crew->size = pt_pool_size(crew->pool);
    crew->window = 2 * crew->size + 3;
    crew->renderers = calloc((size_t)crew->size, sizeof *crew->renderers);
    if (!crew->renderers) {
        return pt_fail_memory(error);
    }
    crew->renderers[0].pool = is_lone ? pool : NULL;
    return PT_OK;
}

void pt_crew_release(pt_crew *crew)
{
    for (int worker = 0; crew->renderers && worker < crew->size; worker++) {
        pt_renderer_release(&crew->renderers[worker]);
    }
    free(crew->renderers);
    *crew = (pt_crew){0};
}

typedef enum stage { DRAW, ENCODE, DELIVER, STAGE_COUNT } stage;

typedef struct line {
    const pt_crew *crew;
    pt_crew_work work;
    pthread_mutex_t lock; /* of all below */
    pthread_cond_t changed;
    int next[STAGE_COUNT];    /* the first item that has not entered each stage */
    stage waits[MOST_WINDOW]; /* for which stage an item is ready; DRAW while it is being worked on */
    pt_error error;
} line;

/* The latest stage that has an item for this worker, or STAGE_COUNT. */
static stage find_work(const line *own, int worker)
{
    const int window = own->crew->window;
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
    const pt_crew_work *work = &own->work;
    pt_crew_task *const tasks[STAGE_COUNT] = {work->draw, work->encode, work->deliver};
    if (tasks[which] && tasks[which](work->context, item, worker, error) != PT_OK) {
        return error->status;
    }
    return which == DELIVER && !work->is_unreported
               ? pt_progress_step(&own->crew->progress, item + 1, work->count, error)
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
        own->waits[item % own->crew->window] = DRAW;
        pthread_mutex_unlock(&own->lock);
        pt_error error;
        const pt_status status = perform(own, which, item, worker, &error);
        pthread_mutex_lock(&own->lock);
        own->waits[item % own->crew->window] = which + 1;
        if (status != PT_OK && own->error.status == PT_OK) {
            own->error = error;
        }
        pthread_cond_broadcast(&own->changed);
    }
    pthread_mutex_unlock(&own->lock);
}

pt_status pt_crew_run(pt_crew *crew, pt_crew_work work, pt_error *error)
{
    line own = {
        .crew = crew, .work = work, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    pt_pool_run(crew->pool, crew->size, work_on, &own);
    pthread_cond_destroy(&own.changed);
    pthread_mutex_destroy(&own.lock);
    if (own.error.status != PT_OK) {
        *error = own.error;
    }
    return own.error.status;
}
