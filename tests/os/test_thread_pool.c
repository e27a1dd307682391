#include "support/test.h"

#include <stdatomic.h>
#include <unistd.h>

#include "os/thread_pool.h"

enum { MOST_ITEMS = 64, MOST_WORKERS = 8 };

typedef struct tally {
    int pool_size;
    int runs[MOST_ITEMS];
    atomic_int inside[MOST_WORKERS];
    atomic_bool clash;
} tally;

static void count_run(void *context, int item, int worker)
{
    tally *tally = context;
    if (worker >= tally->pool_size || tally->inside[worker]++ != 0) {
        tally->clash = true;
        return;
    }
    tally->runs[item]++;
    tally->inside[worker]--;
}

PROPERTY_TEST(each_item_runs_once_and_a_worker_is_one_thread)
{
    rng rng = {1};
    for (int size = 1; size <= MOST_WORKERS; size *= 2) {
        pt_thread_pool *pool = pt_thread_pool_create(size);
        assert_int_equal(pt_thread_pool_size(pool), size);
        for (int round = 0; round < 300; round++) {
            tally tally = {.pool_size = size};
            const int count = rng_below(&rng, MOST_ITEMS);
            pt_thread_pool_run(pool, count, count_run, &tally);
            assert_false(tally.clash);
            for (int item = 0; item < MOST_ITEMS; item++) {
                assert_int_equal(tally.runs[item], item < count);
            }
        }
        pt_thread_pool_destroy(pool);
    }
}

typedef struct barrier_state {
    atomic_int arrived, left;
} barrier_state;

/* Ends only if all three items run at the same time. Helpers then linger, so the caller must wait. */
static void wait_at_barrier(void *context, int item, int worker)
{
    (void)item;
    barrier_state *barrier_state = context;
    barrier_state->arrived++;
    while (barrier_state->arrived < 3) {
        usleep(100);
    }
    usleep(worker * 10000);
    barrier_state->left++;
}

TEST(sleeping_helpers_wake_and_are_waited_for)
{
    pt_thread_pool *pool = pt_thread_pool_create(3);
    assert_int_equal(pt_thread_pool_size(pool), 3);
    for (int round = 0; round < 3; round++) {
        barrier_state barrier_state = {0};
        usleep(20000);
        pt_thread_pool_run(pool, 3, wait_at_barrier, &barrier_state);
        assert_int_equal(barrier_state.left, 3);
    }
    pt_thread_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_runs_once_and_a_worker_is_one_thread),
        cmocka_unit_test(sleeping_helpers_wake_and_are_waited_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
