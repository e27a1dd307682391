/* The status line's words for balance and overlaps, in the real poser. */
#include <string.h>

#include "support/terminal.h"

TEST(the_status_line_tells_of_an_unsound_pose_while_balance_is_shown)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.columns = 120, .rows = 30},
                   "posetty -e 'natural off' -e 'ik LeftFoot 0.3 0.4 0' -e 'ik LeftHand 0.03 1.1 0'");
    terminal_wait_for(&term, "0 keys");
    assert_null(strstr(terminal_text(&term), "off balance"));
    terminal_expect(&term, "\033b", "off balance");
    terminal_wait_for(&term, "overlap");
    terminal_expect(&term, "\033b", "Balance is hidden");
    terminal_wait_for_quiet(&term);
    assert_null(strstr(terminal_text(&term), "off balance"));
    terminal_type(&term, ":q!\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_status_line_tells_of_an_unsound_pose_while_balance_is_shown),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
