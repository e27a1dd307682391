/* Leading a walk in the real poser. */
#include <string.h>

#include "support/terminal.h"

static void expect(terminal *term, const char *keys, const char *text)
{
    terminal_type(term, keys);
    terminal_wait_for(term, text);
}

TEST(a_walk_is_steered_recorded_and_costs_nothing_when_it_stands)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.columns = 100, .rows = 30}, "posetty");
    terminal_wait_for(&term, " RightHand ");
    expect(&term, "!", "human");
    expect(&term, "$", " walk  speed 1.00");
    expect(&term, "a\033[D\033[A", "speed 1.15  recording");
    terminal_wait_for(&term, "recording 1.");
    expect(&term, "q", "Esc ends the walk first");
    expect(&term, " ", "speed 0.00");
    terminal_wait_for_quiet(&term);
    const size_t received = term.received.size;
    terminal_run(&term, 0.3);
    assert_int_equal(term.received.size, received);
    expect(&term, "\033", "\"Walk\" is now current");
    expect(&term, ":time 100\r:select Hips\r", " Hips  x 0.");
    assert_null(strstr(terminal_text(&term), "z 0.0"));
    expect(&term, "u", "Undone: steer");
    terminal_type(&term, ":q!\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_is_steered_recorded_and_costs_nothing_when_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
