/* A first start in the real poser. */
#include <stdlib.h>
#include <string.h>

#include "support/terminal.h"
#include "tui/screen/fallback_terminfo.h"

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

TEST(the_offer_comes_once_and_blocks_nothing)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty");
    terminal_wait_for(&term, "F4 tutorial");
    terminal_expect(&term, "wa", "1 key");
    leave(&term);
    terminal_start(&term, (terminal_traits){0}, "posetty");
    terminal_wait_for(&term, "? help");
    assert_null(strstr(terminal_text(&term), "tutorial"));
    leave(&term);
}

TEST(following_it_at_80_columns_ends_in_a_gif_that_moves)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty --size 40x40");
    terminal_wait_for(&term, " RightHand ");
    terminal_expect(&term, "\033OS", "Press Enter to go to the next hand, foot or head, or click a joint.");
    terminal_expect(&term, "\r", "Hold q, w or e to drag it along X, Y or Z, and Q, W or E to drag it back.");
    terminal_expect(&term, "l:nudge x oops\r", "oops");
    assert_contains(terminal_text(&term), "2 of 7");
    terminal_expect(&term, "www", "Press a to store the pose as a keyframe and move on half a second.");
    terminal_expect(&term, "a", "A count repeats a key: try 12e. v swings an elbow, u undoes.");
    terminal_expect(&term, "12e", "5 of 7");
    terminal_expect(&term, "a", "Press p to play");
    terminal_expect(&term, "p", "Press r and then Enter");
    terminal_expect(&term, "r\r", "Ctrl-s saves, ? shows the keys, and :q quits. F4 closes this.");
    terminal_expect(&term, "r", "render posetty-2.gif");
    terminal_expect(&term, "\033", "? help");
    terminal_expect(&term, "p\033OS:time 7\r", "7.00 s");
    assert_null(strstr(terminal_text(&term), "Tutorial"));
    leave(&term);
    assert_true(strtol(shell_ok("identify -format '%%#\\n' posetty.gif | sort -u | wc -l"), NULL, 10) > 5);
}

TEST(it_names_the_users_own_keys)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0},
                   "posetty -e 'bind Enter' -e 'bind F4' -e 'bind F9 next handle' -e tutorial");
    terminal_wait_for(&term, "Press F9 to go");
    assert_contains(terminal_text(&term), "(:tutorial leaves)");
    leave(&term);
}

TEST(the_built_in_terminfo_entry_draws_the_same_screen_as_xterms)
{
    pt_buffer line = {0};
    pt_buffer_append_text(&line, "export TERM=" PT_FALLBACK_TERMINAL " TERMINFO=");
    pt_buffer_append_text(&line, pt_fallback_terminfo());
    assert_contains(shell_ok("%s; infocmp -1", pt_buffer_text(&line)), "\tcup=\\E[%i%p1%d;%p2%dH,");
    pt_buffer_append_text(&line, "; posetty");
    pt_buffer screens[2] = {{0}, {0}};
    for (int i = 0; i < 2; i++) {
        terminal term;
        terminal_start(&term, (terminal_traits){0}, i ? pt_buffer_text(&line) : "posetty");
        terminal_wait_for(&term, " RightHand ");
        terminal_expect(&term, "wwwnal:time 3\r", "3.00 s");
        terminal_wait_for_quiet(&term);
        pt_buffer_append_text(&screens[i], terminal_text(&term));
        leave(&term);
    }
    assert_string_equal(pt_buffer_text(&screens[0]), pt_buffer_text(&screens[1]));
    pt_buffer_release(&screens[0]);
    pt_buffer_release(&screens[1]);
    pt_buffer_release(&line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_offer_comes_once_and_blocks_nothing),
        cmocka_unit_test(following_it_at_80_columns_ends_in_a_gif_that_moves),
        cmocka_unit_test(it_names_the_users_own_keys),
        cmocka_unit_test(the_built_in_terminfo_entry_draws_the_same_screen_as_xterms),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
