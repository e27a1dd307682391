/* Rigging from the keyboard and the mouse, in the real poser. */
#include <stdio.h>

#include "support/terminal.h"

static void start(terminal *term)
{
    terminal_start(term, (terminal_traits){.columns = 130, .rows = 40}, "posetty");
    terminal_wait_for(term, " RightHand ");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_close(term);
}

static void click(terminal *term, int column, int row)
{
    char text[64];
    snprintf(text, sizeof text, "\033[<0;%d;%dM\033[<0;%d;%dm", column + 1, row + 1, column + 1, row + 1);
    terminal_type(term, text);
}

TEST(bones_are_moved_grown_parented_and_renamed_by_keys)
{
    terminal term;
    start(&term);
    terminal_expect(&term, "`{", " edit  RightLowerArm  head x -0.46 y 1.40");
    terminal_expect(&term, "ww", "y 1.44");
    terminal_expect(&term, "u", "y 1.40");
    terminal_expect(&term, ":select Head\ra", " Head.001  tail");
    terminal_expect(&term, "*/Hips\r", " Hips +1 ");
    terminal_expect(&term, "\020", "c: connected  o: offset");
    terminal_expect(&term, "o", "Hips is now the parent");
    terminal_expect(&term, "{`", " Hips  x 0.00");
    terminal_expect(&term, "uuU`", " edit ");
    terminal_expect(&term, ":select Head.001\r\033p", "c: clear  d: disconnect");
    terminal_expect(&term, "c{", "has no parent");
    terminal_expect(&term, "n\033[A\r", ":rename . Head.001");
    terminal_expect(&term, "x\rn", " Head.001x ");
    leave(&term);
}

TEST(a_click_takes_an_object_and_paints_weights)
{
    terminal term;
    start(&term);
    terminal_expect(&term, ":object add box size=0.1\r\\", " object  box ");
    click(&term, 60, 14);
    terminal_wait_for(&term, " object  mannequin ");
    terminal_expect(&term, "qq", "x 0.04");
    terminal_expect(&term, "u%", " weights ");
    click(&term, 60, 14);
    terminal_wait_for(&term, "Changed the weights");
    terminal_expect(&term, "u", "Undone: weights assign");
    leave(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bones_are_moved_grown_parented_and_renamed_by_keys),
        cmocka_unit_test(a_click_takes_an_object_and_paints_weights),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
