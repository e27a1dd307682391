#include "os/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

/* A frame's stages follow each other within microseconds, and waking a sleeper takes tens of them. So a
 * thread that waits first yields this often, some 100 microseconds in all. */
enum { YIELDS_BEFORE_SLEEP = 400 };

typedef struct helper_thread {
    pt_thread_pool *pool;
    int worker;
    pthread_t thread;
} helper_thread;

struct pt_thread_pool {
    pthread_mutex_t lock; /* for sleeping and waking only */
    pthread_cond_t changed;

    /* Odd while a job is open, during which `job`, `context` and `count` do not change. */
    atomic_uint round;
    pt_thread_job *job;
    void *context;
    int count;

    atomic_int next_item;
    atomic_int busy_helpers;
    atomic_int sleepers;
    atomic_bool stopping;
    int helper_count;
    helper_thread helpers[];
};

typedef bool wait_condition(pt_thread_pool *pool, unsigned finished_round);

static bool has_work(pt_thread_pool *pool, unsigned finished_round)
{
    const unsigned round = pool->round;
    return (round % 2 == 1 && round != finished_round) || pool->stopping;
}

static bool helpers_are_idle(pt_thread_pool *pool, unsigned finished_round)
{
    (void)finished_round;
    return pool->busy_helpers == 0;
}

static void wait_until(pt_thread_pool *pool, wait_condition *holds, unsigned finished_round)
{
    for (int yields = 0; yields < YIELDS_BEFORE_SLEEP; yields++) {
        if (holds(pool, finished_round)) {
            return;
        }
        sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (!holds(pool, finished_round)) {
        pthread_cond_wait(&pool->changed, &pool->lock);
    }
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void wake_sleepers(pt_thread_pool *pool)
{
    if (pool->sleepers > 0) {
        pthread_mutex_lock(&pool->lock);
        pthread_cond_broadcast(&pool->changed);
        pthread_mutex_unlock(&pool->lock);
    }
}

static void take_items(pt_thread_pool *pool, int worker)
{
    for (int item = pool->next_item++; item < pool->count; item = pool->next_item++) {
        pool->job(pool->context, item, worker);
    }
}

static void *run_helper(void *argument)
{
    const helper_thread *self = argument;
    pt_thread_pool *pool = self->pool;
    unsigned finished_round = 0;
    while (!pool->stopping) {
        wait_until(pool, has_work, finished_round);

        /* Counting itself in before it looks at the round keeps the caller from reusing the job's fields. A
         * helper that comes too late finds the round closed, and was never waited for. */
        pool->busy_helpers++;
        finished_round = pool->round;
        if (finished_round % 2 == 1) {
            take_items(pool, self->worker);
        }
        if (--pool->busy_helpers == 0) {
            wake_sleepers(pool);
        }
    }
    return NULL;
}

/* Helpers inherit a mask that leaves signals to the main thread, except the signals of their own faults. */
static void start_helpers(pt_thread_pool *pool, int count)
{
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    sigdelset(&blocked, SIGFPE);
    sigdelset(&blocked, SIGILL);
    pthread_sigmask(SIG_SETMASK, &blocked, &previous);
    while (pool->helper_count < count) {
        helper_thread *next = &pool->helpers[pool->helper_count];
        *next = (helper_thread){.pool = pool, .worker = pool->helper_count + 1};
        if (pthread_create(&next->thread, NULL, run_helper, next) != 0) {
            break;
        }
        pool->helper_count++;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

pt_thread_pool *pt_thread_pool_create(int size)
{
    pt_thread_pool *pool =
        size > 1 ? calloc(1, sizeof *pool + (size_t)(size - 1) * sizeof(helper_thread)) : NULL;
    if (!pool) {
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    start_helpers(pool, size - 1);
    return pool;
}

void pt_thread_pool_destroy(pt_thread_pool *pool)
{
    if (!pool) {
        return;
    }
    pool->stopping = true;
    wake_sleepers(pool);
    for (int i = 0; i < pool->helper_count; i++) {
        pthread_join(pool->helpers[i].thread, NULL);
    }
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pt_thread_pool_size(const pt_thread_pool *pool)
{
    return pool ? pool->helper_count + 1 : 1;
}

void pt_thread_pool_run(pt_thread_pool *pool, int count, pt_thread_job *job, void *context)
{
    /* A job on the calling thread may start another job, as when it draws its progress. */
    if (!pool || count <= 1 || pool->round % 2 == 1) {
        for (int item = 0; item < count; item++) {
            job(context, item, 0);
        }
        return;
    }
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->next_item = 0;
    pool->round++;
    wake_sleepers(pool);

    take_items(pool, 0);
    pool->round++;
    wait_until(pool, helpers_are_idle, 0);
}
