/* Threads that stay alive between jobs, and sleep when there is none. */
#ifndef PT_OS_THREAD_POOL_H
#define PT_OS_THREAD_POOL_H

typedef struct pt_thread_pool pt_thread_pool;

/* `worker` is below the pool's size and used by one thread at a time, so it can index scratch memory. */
typedef void pt_thread_job(void *context, int item, int worker);

/* `size` counts the calling thread. The pool is smaller if the system refuses threads. NULL is a valid pool
 * of size 1, which is also what running out of memory gives. */
pt_thread_pool *pt_thread_pool_create(int size);
void pt_thread_pool_destroy(pt_thread_pool *pool);
int pt_thread_pool_size(const pt_thread_pool *pool);

/* Runs the job on items 0..count-1, started in order, and returns when all are done. The caller is worker 0.
 * Only worker 0 may use the pool from within a job, and it then does all the inner job's items itself. */
void pt_thread_pool_run(pt_thread_pool *pool, int count, pt_thread_job *job, void *context);

#endif
