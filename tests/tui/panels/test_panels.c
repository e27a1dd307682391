/* The outliner, the values panel and the timeline, in the real poser. */
#include <stdio.h>
#include <string.h>

#include "support/terminal.h"

static void start(terminal *term, int columns, int rows)
{
    terminal_start(term, (terminal_traits){.columns = columns, .rows = rows}, "posetty");
    terminal_wait_for(term, " RightHand ");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

static void click(terminal *term, int column, int row)
{
    char text[64];
    snprintf(text, sizeof text, "\033[<0;%d;%dM\033[<0;%d;%dm", column + 1, row + 1, column + 1, row + 1);
    terminal_type(term, text);
}

static int count_of(terminal *term, const char *text)
{
    int count = 0;
    for (const char *at = strstr(terminal_text(term), text); at; at = strstr(at + 1, text)) {
        count++;
    }
    return count;
}

TEST(the_panels_show_edit_and_fold_away)
{
    terminal term;
    start(&term, 100, 30);
    terminal_type(&term, "Nn");
    terminal_wait_for(&term, "Change from rest");
    terminal_wait_for(&term, "RightThumb");
    assert_null(strstr(terminal_text(&term), "LeftThumb"));
    terminal_type(&term, "\033[B\033[B\033[B40\r\033[C");
    terminal_wait_for(&term, "x          45.0");
    click(&term, 4, 8);
    terminal_wait_for(&term, " Hips  x");
    terminal_resize(&term, 44, 16);
    terminal_wait_for_quiet(&term);
    assert_null(strstr(terminal_text(&term), "Change from rest"));
    assert_null(strstr(terminal_text(&term), "UpperChest"));
    terminal_resize(&term, 100, 30);
    terminal_wait_for(&term, "UpperChest");
    leave(&term);
}

TEST(the_outliner_lists_the_scene_and_takes_the_keys)
{
    terminal term;
    start(&term, 130, 40);
    terminal_expect(&term, ":constrain Head track LeftHand\r:object add ball on=RightHand\rN",
                    "ball on RightHand");
    click(&term, 4, 1);
    terminal_wait_for(&term, "Head: track LeftHand");
    click(&term, 4, 7);
    terminal_wait_for(&term, "- Actions 1");
    click(&term, 4, 8);
    terminal_wait_for(&term, "keys  wave");
    terminal_expect(&term, "\016\033[D\033[A\033[A\033[A\033[C\033[B\033[B\r", " weights  mannequin  Hips ");
    leave(&term);
}

TEST(the_outliner_hides_and_keys_meshes)
{
    terminal term;
    start(&term, 130, 40);
    terminal_expect(&term, "N", "+ Meshes 1");
    click(&term, 4, 2);
    terminal_wait_for(&term, "[x] Mannequin");
    click(&term, 4, 3);
    terminal_wait_for(&term, "[ ] Mannequin");
    terminal_expect(&term, "u", "[x] Mannequin");
    terminal_expect(&term, ":time 1\r:mode object\r", " object  mannequin ");
    terminal_expect(&term, "\016\033[B\033[Bk", "Hid Mannequin, with a key");
    terminal_expect(&term, ":time 0.5\r", "[x] Mannequin");
    leave(&term);
}

TEST(the_timeline_shows_and_edits_keys_and_strips)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.columns = 110}, "posetty");
    terminal_wait_for(&term, " RightHand ");
    terminal_type(&term, "aqqqqqawwwwwa");
    terminal_wait_for(&term, "3 keys");
    assert_int_equal(count_of(&term, "◆"), 3);
    terminal_type(&term, "<<))");
    terminal_wait_for(&term, "0.58 s  3 keys");
    terminal_type(&term, "\033[3~");
    terminal_wait_for(&term, "2 keys");
    terminal_type(&term, "\033[<0;27;22M\033[<0;27;22m");
    terminal_wait_for(&term, "0.24 s");
    terminal_type(&term, "Pwave\r:strip add Action\r)))))P");
    terminal_wait_for(&term, ":strip set start=0.166667 speed=1"); /* five of the wave's frames */
    terminal_wait_for(&term, "1 wave");
    terminal_wait_for(&term, "2 Action");
    terminal_type(&term, "\rM\033[3~");
    terminal_wait_for(&term, "1 Action");
    terminal_type(&term, "u");
    terminal_wait_for(&term, "2 strips");
    terminal_type(&term, ":q!\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
}

TEST(a_drag_from_the_timeline_keeps_scrubbing_outside_it_until_the_release)
{
    terminal term;
    start(&term, 110, 24);
    terminal_expect(&term, ":action wave\r", "keys  wave");
    terminal_expect(&term, "\033[<0;52;22M", "1.00 s");
    terminal_expect(&term, "\033[<32;102;5M", "2.00 s");
    terminal_expect(&term, "\033[<0;102;5m\033[<32;2;22M\t", "2.00 s");
    terminal_wait_for_quiet(&term);
    assert_contains(terminal_text(&term), "2.00 s");
    leave(&term);
}

TEST(a_panel_without_room_gives_up_the_focus_and_says_so)
{
    terminal term;
    start(&term, 46, 16);
    terminal_expect(&term, "n", "No room for the values; `local` sets them");
    terminal_expect(&term, ":browse\r", "No room for the outliner");
    terminal_resize(&term, 100, 30);
    terminal_expect(&term, ":browse\r", "Left Right fold");
    terminal_expect(&term, "\033", "Enter next");
    leave(&term);
}

/* The column at which ASCII text first appears, on a row that may hold braille before it. */
static int column_of(terminal *term, const char *text)
{
    terminal_wait_for_quiet(term);
    const char *screen = terminal_text(term);
    const char *at = strstr(screen, text);
    assert_non_null(at);
    int column = 0;
    for (; at > screen && at[-1] != '\n'; at--) {
        column += (at[-1] & 0xc0) != 0x80;
    }
    return column;
}

TEST(one_key_moves_the_focus_and_others_resize_the_focused_panel)
{
    terminal term;
    start(&term, 100, 30);
    terminal_expect(&term, "\024", "no panel is open");
    terminal_expect(&term, "Nn", "Left Right step");
    assert_int_equal(column_of(&term, "Change from rest"), 81);
    terminal_type(&term, "\007\007");
    assert_int_equal(column_of(&term, "Change from rest"), 73);
    terminal_expect(&term, "\025\025\025", "The values cannot be smaller");
    assert_int_equal(column_of(&term, "Change from rest"), 81);
    terminal_expect(&term, "\024", "Enter next");
    terminal_expect(&term, "\024", "Left Right fold");
    terminal_expect(&term, "?", "In the outliner, while it has the focus");
    terminal_expect(&term, "x\024", "Left Right step");
    leave(&term);
}

TEST(the_panel_that_was_used_last_gets_the_room)
{
    terminal term;
    start(&term, 56, 20);
    terminal_expect(&term, "N", "- Armature");
    terminal_expect(&term, "n", "No room for the outliner as well; Ctrl-t goes back");
    assert_null(strstr(terminal_text(&term), "- Armature"));
    terminal_expect(&term, "N", "No room for the values as well");
    terminal_wait_for(&term, "- Armature");
    terminal_resize(&term, 44, 60);
    terminal_wait_for(&term, "Change from rest");
    assert_int_equal(column_of(&term, "Change from rest"), 1);
    assert_int_equal(column_of(&term, "RightLowerArm"), 8);
    leave(&term);
}

TEST(a_strips_pin_is_named_in_the_status_bar_and_the_outliner)
{
    terminal term;
    start(&term, 130, 40);
    terminal_expect(&term, ":action wave\r:pin RightHand\r:strip add wave\r:time 0.5\rN", "1 strip");
    terminal_wait_for(&term, "RightHand pin");
    terminal_wait_for(&term, "  pinned");
    leave(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_panels_show_edit_and_fold_away),
        cmocka_unit_test(the_outliner_lists_the_scene_and_takes_the_keys),
        cmocka_unit_test(the_outliner_hides_and_keys_meshes),
        cmocka_unit_test(the_timeline_shows_and_edits_keys_and_strips),
        cmocka_unit_test(a_drag_from_the_timeline_keeps_scrubbing_outside_it_until_the_release),
        cmocka_unit_test(a_panel_without_room_gives_up_the_focus_and_says_so),
        cmocka_unit_test(one_key_moves_the_focus_and_others_resize_the_focused_panel),
        cmocka_unit_test(the_panel_that_was_used_last_gets_the_room),
        cmocka_unit_test(a_strips_pin_is_named_in_the_status_bar_and_the_outliner),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
