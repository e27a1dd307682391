/* The menu of snaps, on the real program's screen at 80x24. */
#include "support/terminal.h"

TEST(a_few_keys_make_the_pose_that_the_commands_make)
{
    terminal term;
    shell_ok("mkdir -p \"$XDG_STATE_HOME/posetty\" && touch \"$XDG_STATE_HOME/posetty/.greeted\"");
    terminal_start(&term, (terminal_traits){0}, "posetty");
    terminal_wait_for(&term, "? help");
    terminal_expect(&term, ":object add chair\rm", "s:sit on it");
    terminal_expect(&term, "s", "Sitting on chair");
    terminal_expect(&term, "m", "c:chin h:hip k:knee e:elbow s:sit x:cross");
    terminal_expect(&term, "xmcmemt", ":snap");
    terminal_expect(&term, "Haed\r", "no joint or object");
    terminal_type(&term, ":save keys.posetty\r:q!\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
    shell_ok("posetty run keys.posetty -e 'print joints' >keys.json && "
             "posetty run -e 'natural on' -e 'object add chair' -e sit -e 'snap knee joint=RightFoot' -e "
             "'snap chin' "
             "-e 'snap knee joint=RightLowerArm' -e 'print joints' | cmp - keys.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_keys_make_the_pose_that_the_commands_make),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
