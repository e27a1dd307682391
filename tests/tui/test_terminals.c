/* Terminals that answer late, in pieces or not at all, and every way of leaving. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "support/terminal.h"

static void finish_clean(terminal *term, int status)
{
    assert_int_equal(terminal_finish(term), status);
    terminal_check_clean(term);
    terminal_close(term);
}

/* The replies hold "r", "g", "b", "c", "f", "0" and ":", all of which are bound. */
static void check_replies_are_not_keys(terminal_traits traits)
{
    terminal term;
    terminal_start(&term, traits, "posetty");
    terminal_wait_for(&term, " RightHand ");
    terminal_wait_for_images(&term, 1);
    terminal_wait_for_quiet(&term);
    terminal_wait_for(&term, "step 0.02  natural  0.00 s  0 keys ");
    terminal_wait_for(&term, "? help");
    terminal_type(&term, "\003");
    finish_clean(&term, 0);
}

TEST(late_replies_are_not_keys)
{
    check_replies_are_not_keys((terminal_traits){.sixel = true, .light = true, .reply_delay = 0.8});
}

TEST(replies_in_single_bytes_are_not_keys)
{
    check_replies_are_not_keys((terminal_traits){.sixel = true, .light = true, .splits_replies = true});
}

TEST(replies_do_not_spill_into_the_shell)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true, .reply_delay = 0.8}, "posetty");
    terminal_wait_for(&term, " RightHand ");
    terminal_type(&term, ":q\r");
    finish_clean(&term, 0);
}

TEST(a_silent_terminal_gets_text_and_keeps_getting_it)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.silent = true}, "posetty");
    terminal_wait_for(&term, " RightHand ");
    static const char *const SEEN[] = {"step 0.05", "step 0.1", "step 0.2", "step 0.5"};
    for (int i = 0; i < PT_COUNT_OF(SEEN); i++) {
        terminal_type(&term, "]");
        terminal_wait_for(&term, SEEN[i]);
    }
    assert_int_equal(term.image_count, 0);
    terminal_type(&term, "\003");
    finish_clean(&term, 0);
}

TEST(signals_leave_the_terminal_clean)
{
    static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGABRT};
    for (int i = 0; i < PT_COUNT_OF(SIGNALS); i++) {
        terminal term;
        terminal_start(&term, (terminal_traits){.sixel = true}, "ulimit -c 0; posetty");
        terminal_wait_for_images(&term, 1);
        terminal_wait_for_quiet(&term);
        kill(term.child, SIGNALS[i]);
        finish_clean(&term, 128 + SIGNALS[i]);
    }
}

TEST(leaving_in_the_middle_of_an_image_cancels_it)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true, .columns = 160, .rows = 60}, "posetty");
    terminal_wait_for_images(&term, 1);
    terminal_wait_for_quiet(&term);
    terminal_type(&term, "++");
    while (term.parsed == term.received.size) {
        terminal_run(&term, 0);
    }
    kill(term.child, SIGTERM);
    usleep(1300 * 1000);
    assert_int_equal(terminal_finish(&term), 128 + SIGTERM);
    assert_contains(pt_buffer_text(&term.received), "\030\033\\");
    terminal_check_clean(&term);
    terminal_close(&term);
}

TEST(ctrl_z_gives_the_terminal_back_until_fg)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true},
                   "set -m; \"$POSETTY\"; echo paused; read -r line; fg");
    terminal_wait_for_images(&term, 1);
    terminal_type(&term, "w\032");
    terminal_wait_for(&term, "paused");
    terminal_check_clean(&term);
    const int images = term.image_count;
    terminal_type(&term, "\r");
    terminal_wait_for(&term, "0 keys*");
    terminal_wait_for_images(&term, images + 1);
    terminal_type(&term, "\003");
    finish_clean(&term, 0);
}

TEST(a_hung_up_terminal_ends_the_program_even_without_the_signal)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "setsid sh -c '\"$POSETTY\" 2>said; echo $? >status'; true");
    terminal_wait_for(&term, " RightHand ");
    terminal_close(&term);
    assert_contains(shell_ok("for i in $(seq 300); do [ -s status ] || sleep 0.1; done; cat said status"),
                    "hung up\n1\n");
}

TEST(idle_sends_nothing_and_never_wakes)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true}, "posetty");
    terminal_wait_for_images(&term, 1);
    terminal_wait_for_quiet(&term);
    const size_t size = term.received.size;
    terminal_type(&term, "0");
    terminal_wait_for_quiet(&term);
    shell_ok("grep ctxt_switches /proc/%d/status >switches", (int)term.child);
    terminal_run(&term, 0.5);
    shell_ok("grep ctxt_switches /proc/%d/status | cmp - switches", (int)term.child);
    assert_int_equal(term.received.size, size);
    terminal_type(&term, "\003");
    finish_clean(&term, 0);
}

TEST(a_fake_pixel_size_is_not_believed)
{
    const terminal_traits vague = {.sixel = true, .hides_cell_size = true};
    terminal term;
    terminal_start(&term, vague, "posetty");
    terminal_wait_for(&term, "⣿");
    terminal_wait_for_quiet(&term);
    assert_int_equal(term.image_count, 0);
    terminal_type(&term, ":gfx sixel\r");
    terminal_wait_for_images(&term, 1);
    assert_in_range(term.lowest_image_edge, 1, 22 * CELL_HEIGHT);
    terminal_type(&term, "\003");
    finish_clean(&term, 0);

    terminal_start(&term, vague, "posetty --cell-size 6x12");
    terminal_wait_for_images(&term, 1);
    assert_int_equal(term.lowest_image_edge, 22 * CELL_HEIGHT);
    terminal_type(&term, "\003");
    finish_clean(&term, 0);
}

/* An image that reaches the last row scrolls the screen. */
TEST(no_size_puts_an_image_in_the_last_row)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true}, "posetty");
    terminal_wait_for_images(&term, 1);
    for (int rows = 9; rows >= 3; rows -= 3) {
        terminal_wait_for_quiet(&term);
        terminal_resize(&term, 40, rows);
        terminal_wait_for_images(&term, term.image_count + 1);
        assert_in_range(term.lowest_image_edge, 1, (rows - 1) * CELL_HEIGHT);
    }
    terminal_type(&term, "\003");
    finish_clean(&term, 0);
}

TEST(kitty_is_found_and_its_image_is_deleted)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.kitty = true}, "posetty");
    terminal_wait_for_images(&term, 1);
    assert_int_equal(term.lowest_image_edge, 22 * CELL_HEIGHT);
    terminal_type(&term, "+");
    terminal_wait_for_images(&term, 2);
    terminal_type(&term, ":gfx blocks\r");
    terminal_wait_for(&term, "▀");
    assert_int_equal(term.kitty_id, 0);
    terminal_type(&term, ":gfx auto\r");
    terminal_wait_for_images(&term, term.image_count + 1);
    terminal_type(&term, "\003");
    assert_int_equal(terminal_finish(&term), 0);
    assert_int_equal(term.kitty_id, 0);
    terminal_check_clean(&term);
    terminal_close(&term);
}

static void check_plain_picture(const char *line, bool ascii, bool colour)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, line);
    terminal_wait_for(&term, "? help");
    terminal_wait_for_quiet(&term);
    int marks = 0;
    bool only_ascii = true;
    for (const char *at = terminal_text(&term); *at; at++) {
        marks += *at != ' ' && *at != '\n' && ((uint8_t)*at & 0xc0) != 0x80;
        only_ascii &= (uint8_t)*at < 0x80;
    }
    assert_true(marks > 180);
    assert_int_equal(only_ascii, ascii);
    assert_int_equal(strstr(pt_buffer_text(&term.received), "[38;5;") != NULL, colour);
    terminal_type(&term, "\003");
    finish_clean(&term, 0);
}

TEST(poor_environments_still_get_a_picture)
{
    check_plain_picture("export LC_ALL=C; posetty", true, true);
    check_plain_picture("export NO_COLOR=1; posetty", false, false);
    check_plain_picture("export TERM=never-heard-of LANG=xx_YY.UTF-8; posetty", false, true);
    check_plain_picture("export NO_COLOR=1; posetty --gfx blocks", false, false);
    check_plain_picture("export TERM=vt100; posetty", false, false);
}

static bool corner_is_painted(const char *line, terminal_traits traits)
{
    terminal term;
    terminal_start(&term, traits, line);
    terminal_wait_for(&term, "? help");
    terminal_wait_for_quiet(&term);
    VTermScreenCell cell;
    vterm_screen_get_cell(vterm_obtain_screen(term.vterm), (VTermPos){20, 1}, &cell);
    terminal_close(&term);
    return !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg);
}

TEST(dots_bring_a_background_unless_the_terminals_is_dark)
{
    assert_true(corner_is_painted("posetty", (terminal_traits){.hides_background = true}));
    assert_false(
        corner_is_painted("export COLORFGBG='15;0'; posetty", (terminal_traits){.hides_background = true}));
    assert_false(corner_is_painted("posetty", (terminal_traits){0}));
    assert_true(corner_is_painted("posetty", (terminal_traits){.light = true}));
}

TEST(a_dumb_terminal_is_pointed_to_render)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.silent = true, .columns = 200}, "export TERM=dumb; posetty");
    assert_int_equal(terminal_finish(&term), 1);
    terminal_wait_for(&term, "posetty render");
    terminal_check_clean(&term);
    terminal_close(&term);
}

/* In a home of its own, where no earlier test has left edits to recover. */
#define AT_HOME(test) cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_scratch_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        AT_HOME(late_replies_are_not_keys),
        AT_HOME(replies_in_single_bytes_are_not_keys),
        AT_HOME(replies_do_not_spill_into_the_shell),
        AT_HOME(a_silent_terminal_gets_text_and_keeps_getting_it),
        AT_HOME(signals_leave_the_terminal_clean),
        AT_HOME(leaving_in_the_middle_of_an_image_cancels_it),
        AT_HOME(ctrl_z_gives_the_terminal_back_until_fg),
        AT_HOME(a_hung_up_terminal_ends_the_program_even_without_the_signal),
        AT_HOME(idle_sends_nothing_and_never_wakes),
        AT_HOME(a_fake_pixel_size_is_not_believed),
        AT_HOME(no_size_puts_an_image_in_the_last_row),
        AT_HOME(kitty_is_found_and_its_image_is_deleted),
        AT_HOME(poor_environments_still_get_a_picture),
        AT_HOME(dots_bring_a_background_unless_the_terminals_is_dark),
        AT_HOME(a_dumb_terminal_is_pointed_to_render),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
