/* The dope sheet, the breakdown slider and the timeline's contacts, in the real poser. */
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "support/terminal.h"

#define DOWN "\033[B"
#define RIGHT "\033[C"

typedef struct cell {
    int column, row;
} cell;

/* Keys at frames 0, 10 and 20, of 10 a second. */
static void start(terminal *term, const char *more)
{
    char line[512];
    snprintf(line, sizeof line,
             "posetty -e key -e 'action rate 10' -e 'nudge y -0.3' -e 'key 1' -e 'nudge z 0.3' -e 'key 2' -e "
             "'time 0' %s",
             more);
    terminal_start(term, (terminal_traits){0}, line);
    terminal_wait_for(term, "3 keys");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_close(term);
}

/* Where a glyph occurs for the nth time, from 0, after a label in the label's line. */
static cell find_glyph(terminal *term, const char *label, const char *glyph, int nth)
{
    terminal_wait_for(term, label);
    const char *text = terminal_text(term);
    const char *at = strstr(text, label);
    for (int i = 0; i <= nth; i++) {
        at = strstr(at + 1, glyph);
        assert_non_null(at);
    }
    cell found = {0};
    for (; text < at; text++) {
        found.row += *text == '\n';
        found.column = *text == '\n' ? 0 : found.column + !pt_utf8_is_continuation(*text);
    }
    return found;
}

/* Goes through every column on the way. */
static void drag(terminal *term, int button, cell from, cell to)
{
    char text[64];
    snprintf(text, sizeof text, "\033[<%d;%d;%dM", button, from.column + 1, from.row + 1);
    terminal_type(term, text);
    while (from.column != to.column) {
        from.column += to.column > from.column ? 1 : -1;
        snprintf(text, sizeof text, "\033[<%d;%d;%dM", 32 + button, from.column + 1, to.row + 1);
        terminal_type(term, text);
    }
    snprintf(text, sizeof text, "\033[<%d;%d;%dm", button, to.column + 1, to.row + 1);
    terminal_type(term, text);
}

TEST(the_keyboard_folds_selects_moves_and_undoes_a_held_key_at_once)
{
    terminal term;
    start(&term, "");
    terminal_expect(&term, "#", "+ right-leg");
    terminal_expect(&term, DOWN DOWN DOWN "\r", "Neck");
    terminal_expect(&term, RIGHT "qqq", "frame 13 selected");
    terminal_wait_for(&term, "4 keys");
    terminal_expect(&term, "u", "frame 10 selected");
    terminal_expect(&term, "]]]]q", "in the way at frame 20; ! lets");
    terminal_expect(&term, "!q", "replaced");
    terminal_expect(&term, "u\033[H\033[1;2C\033[1;2C[[[w", "frames 0 to 22 selected");
    terminal_expect(&term, "n\033[H" RIGHT "{", "Plays frames 11 to 22");
    terminal_expect(&term, "e", "Offset");
    leave(&term);
}

TEST(the_mouse_drags_keys_and_boxes_them)
{
    terminal term;
    start(&term, "");
    terminal_type(&term, "#");
    const cell first = find_glyph(&term, "left-leg", "◆", 0);
    const cell middle = find_glyph(&term, "left-leg", "◆", 1);
    const cell last = find_glyph(&term, "left-leg", "◆", 2);
    drag(&term, 0, middle, (cell){(first.column + middle.column) / 2, middle.row});
    terminal_wait_for(&term, "frame 5 selected");
    terminal_expect(&term, "u", "frame 10 selected");
    drag(&term, 0, (cell){middle.column - 2, middle.row - 2}, last);
    terminal_wait_for(&term, "frames 10 to 20 selected");
    drag(&term, 2, last, (cell){(middle.column + last.column) / 2, last.row});
    terminal_wait_for(&term, "frames 10 to 15 selected");
    leave(&term);
}

TEST(the_timeline_moves_and_resizes_a_contact)
{
    terminal term;
    start(&term, "-e 'plant LeftFoot 5f:10f' -e 'time 0'");
    const cell end = find_glyph(&term, "[LeftFoot", "]", 0);
    drag(&term, 0, end, (cell){end.column + 7, end.row});
    terminal_wait_for(&term, "Moved to frame 12");
    drag(&term, 0, end, (cell){end.column - 14, end.row});
    terminal_wait_for(&term, "Moved to frames 1 to 8");
    terminal_expect(&term, "u#n" DOWN DOWN DOWN ".......", " 7f ");
    terminal_expect(&term, " ", "frames 5 to 12 selected");
    leave(&term);
}

TEST(the_slider_keys_a_breakdown_in_one_step_or_takes_it_back)
{
    terminal term;
    start(&term, "");
    terminal_expect(&term, "\002", "needs a key before");
    terminal_expect(&term, "....\002", "breakdown  40%");
    terminal_expect(&term, "9qq", "breakdown 110%");
    terminal_wait_for(&term, "4 keys");
    terminal_expect(&term, "\033", "3 keys");
    terminal_expect(&term, "\002Q\r", "4 keys");
    terminal_expect(&term, "u", "Undone: breakdown");
    terminal_wait_for(&term, "3 keys");
    leave(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keyboard_folds_selects_moves_and_undoes_a_held_key_at_once),
        cmocka_unit_test(the_mouse_drags_keys_and_boxes_them),
        cmocka_unit_test(the_timeline_moves_and_resizes_a_contact),
        cmocka_unit_test(the_slider_keys_a_breakdown_in_one_step_or_takes_it_back),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
