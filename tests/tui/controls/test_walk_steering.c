/* Steering a walk in the real poser. */
#include <string.h>

#include "support/terminal.h"

TEST(a_walk_is_steered_recorded_and_costs_nothing_when_it_stands)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.columns = 100, .rows = 30}, "posetty");
    terminal_wait_for(&term, " RightHand ");
    terminal_expect(&term, "!", "human");
    terminal_expect(&term, "$", " walk  speed 1.00");
    terminal_expect(&term, "a\033[D\033[A", "speed 1.15  recording");
    terminal_wait_for(&term, "recording 1.");
    terminal_expect(&term, "q", "Esc ends the walk first");
    terminal_expect(&term, " ", "speed 0.00");
    terminal_wait_for_quiet(&term);
    const size_t received = term.received.size;
    terminal_run(&term, 0.3);
    assert_int_equal(term.received.size, received);
    terminal_expect(&term, "\033", "\"Walk\" is now current");
    terminal_expect(&term, ":time 100\r:select Hips\r", " Hips  x 0.");
    assert_null(strstr(terminal_text(&term), "z 0.0"));
    terminal_expect(&term, "u", "Undone: steer");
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
