/* The face sliders, in the real poser. */
#include <string.h>

#include "support/terminal.h"

static void start(terminal *term)
{
    terminal_start(term, (terminal_traits){.columns = 80, .rows = 24}, "posetty");
    terminal_wait_for(term, " RightHand ");
    terminal_expect(term, "\"", "blink_right");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

TEST(keys_step_a_weight_and_a_held_key_is_one_undo_step)
{
    terminal term;
    start(&term);
    terminal_expect(&term, "/smile\r1", " 1.00");
    terminal_expect(&term, "QQQ", " 0.70");
    terminal_wait_for(&term, "* smile");
    terminal_expect(&term, "u", " 1.00");
    terminal_expect(&term, "qq[\033[D", " 0.95");
    terminal_expect(&term, "\r-0.5\r", "-0.50");
    terminal_expect(&term, "Qq", "-0.45");
    leave(&term);
}

TEST(a_search_narrows_the_list_and_its_letters_edit_nothing)
{
    terminal term;
    start(&term);
    terminal_expect(&term, "/le BLI", "Morph 1/1 /le BLI_");
    terminal_expect(&term, "\r1\033", "blink_right");
    terminal_wait_for(&term, "* blink_left");
    terminal_expect(&term, "/qwe", "Nothing matches");
    terminal_expect(&term, "\rq/mop", "Morph 1/1 /mop_");
    terminal_wait_for(&term, "mouth_open");
    terminal_expect(&term, "\033", "blink_right");
    terminal_expect(&term, "m", "Morph 1/1 in use");
    terminal_expect(&term, "uu", "nothing to undo");
    leave(&term);
}

TEST(one_slider_is_keyed_alone_and_marked)
{
    terminal term;
    start(&term);
    terminal_expect(&term, "/blink\r", "Morph 1/3");
    terminal_expect(&term, "\033", "smile");
    terminal_expect(&term, "1\tqk", "◆ smile");
    terminal_wait_for(&term, "* blink");
    terminal_expect(&term, ".", "◇ smile");
    terminal_expect(&term, "\033[3~/smile\rm", "Nothing matches");
    leave(&term);
}

TEST(a_drag_moves_one_slider_in_one_undo_step)
{
    terminal term;
    start(&term);

    /* The sliders take the columns from 69 to 74, and "blink_left" is then on the third row. */
    terminal_expect(&term, "/blink\r", "Morph 1/3");
    terminal_expect(&term, "\033[<0;70;3M", " 0.20");
    terminal_expect(&term, "\033[<32;73;5M", " 0.80");
    terminal_expect(&term, "\033[<32;80;5M\033[<0;80;5m", " 1.00");
    terminal_wait_for(&term, "* blink_left");
    terminal_expect(&term, "uu", "nothing to undo");
    leave(&term);
}

/* How many braille cells have all their dots. */
static int solid_cells(terminal *term)
{
    int count = 0;
    terminal_wait_for_quiet(term);
    for (const char *at = strstr(terminal_text(term), "⣿"); at; at = strstr(at + 1, "⣿")) {
        count++;
    }
    return count;
}

TEST(the_close_up_fills_the_view_and_ends_with_the_panel)
{
    terminal term;
    start(&term);
    const int whole_body = solid_cells(&term);
    terminal_expect(&term, "c]", "step is 0.25");
    assert_true(solid_cells(&term) > 2 * whole_body);
    terminal_expect(&term, "\":print property zoom\r", "\"value\":[1]");
    terminal_expect(&term, ":toggle close-up\r", "needs the face sliders");
    terminal_expect(&term, "\"", "blink_right");
    assert_true(solid_cells(&term) < 3 * whole_body / 2);
    leave(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_step_a_weight_and_a_held_key_is_one_undo_step),
        cmocka_unit_test(a_search_narrows_the_list_and_its_letters_edit_nothing),
        cmocka_unit_test(one_slider_is_keyed_alone_and_marked),
        cmocka_unit_test(a_drag_moves_one_slider_in_one_undo_step),
        cmocka_unit_test(the_close_up_fills_the_view_and_ends_with_the_panel),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
