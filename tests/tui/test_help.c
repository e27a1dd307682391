/* The help, its search, the hint line and the count, on the real program's screen at 80x24. */
#include <stdio.h>
#include <string.h>

#include "support/terminal.h"

static void start(terminal *term, const char *line)
{
    shell_ok("mkdir -p \"$XDG_STATE_HOME/posetty\" && touch \"$XDG_STATE_HOME/posetty/.greeted\"");
    terminal_start(term, (terminal_traits){0}, line);
    terminal_wait_for(term, "? help");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

static void assert_not_shown(terminal *term, const char *text)
{
    assert_null(strstr(terminal_text(term), text));
}

/* The rows that have something in the guide's column of keys, from the heading to the first empty row. */
static int count_guide_rows(terminal *term)
{
    enum { ROW_BYTES = 81, KEY_COLUMN = 12 };
    int count = 0;
    while (terminal_text(term)[(count + 1) * ROW_BYTES + KEY_COLUMN] != ' ') {
        count++;
    }
    return count;
}

TEST(the_first_screen_has_twenty_keys_and_follows_the_mode)
{
    terminal term;
    start(&term, "posetty");
    terminal_expect(&term, "?", "/ searches");
    assert_int_equal(count_guide_rows(&term), 20);
    assert_contains(terminal_text(&term), "q w e         Drag it along X, Y or Z");
    assert_contains(terminal_text(&term), ":q quits");
    terminal_expect(&term, "x`?", "matter most in edit mode");
    terminal_wait_for(&term, "a             Add a child bone");
    terminal_expect(&term, "x`\\?", "i             Add a prop");
    terminal_expect(&term, "x\\%?", "s             Smooth the weights");
    terminal_expect(&term, "x%:bind i\r:bind F12 toggle pin\r?", "F12           Pin the joint");
    leave(&term);
}

TEST(a_search_finds_keys_and_commands_by_their_words)
{
    terminal term;
    start(&term, "posetty");
    terminal_expect(&term, "?/PIN", "/PIN_");
    assert_contains(terminal_text(&term), "i          toggle pin");
    assert_contains(terminal_text(&term), "  pin JOINT");
    assert_not_shown(&term, "Curl the fingers, the spine");
    terminal_expect(&term, "\b\b\bhinge range", "/hinge range_");
    assert_contains(terminal_text(&term), "hinge JOINT");
    terminal_expect(&term, "\r/Ctrl-k", "The key Ctrl-k");
    assert_contains(terminal_text(&term), "key camera");
    terminal_expect(&term, "\r/:", "The key :");
    terminal_expect(&term, "\b\033[200~xyzzy\033[201~", "Nothing matches");
    terminal_expect(&term, "\033", "The keys that matter most");
    terminal_expect(&term, "\033", "0 keys ");
    leave(&term);
}

TEST(printed_text_can_be_searched_too)
{
    terminal term;
    start(&term, "posetty");
    terminal_expect(&term, ":help\r/autow", "/autow_");
    assert_contains(terminal_text(&term), "  autoweight");
    assert_not_shown(&term, "select JOINT");
    terminal_type(&term, "\r");
    leave(&term);
}

TEST(the_hints_follow_the_selection)
{
    terminal term;
    start(&term, "posetty");
    assert_contains(terminal_text(&term), " Enter next  qwe move  xyz rotate  i pin  m snap ");
    terminal_expect(&term, "4\r", " m snap  v knee ");
    terminal_expect(&term, "i\r\b", " i unpin ");
    terminal_expect(&term, "/head\r", " i pin  Ctrl-e look ");
    terminal_expect(&term, "/lefthand\r}", " Alt-c curl ");
    terminal_expect(&term, "Ih", " I unfreeze ");
    terminal_expect(&term, "*/head\r", " _ only this ");
    leave(&term);
}

TEST(a_count_is_shown_and_a_lone_digit_runs_by_itself)
{
    terminal term;
    start(&term, "posetty -e 'bind 2 select Neck'");
    terminal_expect(&term, "12", " 12  times the next key  Esc cancel");
    terminal_expect(&term, "w", "y 1.64");
    terminal_expect(&term, "2", " Neck  x");
    assert_contains(pt_buffer_text(&term.received), "or wait: select Neck");
    leave(&term);
}

TEST(counts_work_in_a_panel)
{
    terminal term;
    start(&term, "posetty -e key -e 'nudge y -0.2' -e 'key 1' -e 'time 0'");
    terminal_expect(&term, "#10q", "frame 10 selected");
    terminal_expect(&term, "u", "frame 0 selected");
    terminal_expect(&term, "30q", "in the way at frame 25");
    leave(&term);
}

TEST(a_missed_pin_is_named)
{
    static const char *const SCENE = "-e 'natural off' -e 'pin LeftFoot' -e 'select Hips' -e 'nudge y 0.5'";
    char line[128];
    snprintf(line, sizeof line, "posetty %s", SCENE);
    terminal term;
    start(&term, line);
    assert_contains(terminal_text(&term), "pin miss LeftFoot 0.");
    leave(&term);
    assert_contains(shell_ok("posetty run %s -e 'print ik'", SCENE), "\"missed_pin\":\"LeftFoot\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_screen_has_twenty_keys_and_follows_the_mode),
        cmocka_unit_test(a_search_finds_keys_and_commands_by_their_words),
        cmocka_unit_test(printed_text_can_be_searched_too),
        cmocka_unit_test(the_hints_follow_the_selection),
        cmocka_unit_test(a_count_is_shown_and_a_lone_digit_runs_by_itself),
        cmocka_unit_test(counts_work_in_a_panel),
        cmocka_unit_test(a_missed_pin_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
