#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "os/child_process.h"
#include "support/test.h"

static void behave(const void *context, pt_buffer *reply)
{
    if (strcmp(context, "crash") == 0) {
        raise(SIGSEGV);
    } else if (strcmp(context, "hang") == 0) {
        pause();
    }
    for (int i = 0; i < 100000; i++) {
        pt_buffer_append_text(reply, context);
    }
}

TEST(a_crash_or_a_hang_in_isolation_is_an_error)
{
    pt_buffer reply = {0};
    pt_error error;
    assert_int_equal(
        pt_run_in_child_process(behave, "crash", "It", (pt_child_limits){30, 1 << 30}, &reply, &error),
        PT_BAD_INPUT);
    assert_contains(error.message, "It crashed");
    assert_int_equal(
        pt_run_in_child_process(behave, "hang", "It", (pt_child_limits){0.05, 1 << 30}, &reply, &error),
        PT_BAD_INPUT);
    assert_contains(error.message, "It was stopped");
    assert_int_equal(
        pt_run_in_child_process(behave, "well", "It", (pt_child_limits){30, 1 << 30}, &reply, &error), PT_OK);
    assert_int_equal(reply.size, 400000);
    pt_buffer_release(&reply);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crash_or_a_hang_in_isolation_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
