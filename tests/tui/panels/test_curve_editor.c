/* The curve editor, in the real poser. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/terminal.h"

#define UP "\033[A"
#define RIGHT "\033[C"
#define LEFT "\033[D"

/* The hips turn 170 degrees and back, with the playhead on the middle key, and the camera zooms. */
static void start(terminal *term, terminal_traits traits, const char *options)
{
    char line[512];
    snprintf(line, sizeof line,
             "posetty %s -e 'key 0' -e 'rotate Hips y 170' -e 'key 1' -e 'rotate Hips y -170' -e 'key 2' "
             "-e 'curve set zoom 0 value=1' -e 'curve set zoom 2 value=2' -e 'select Hips' -e 'time 1'",
             options);
    terminal_start(term, traits, line);
    terminal_wait_for(term, " Hips ");
    terminal_expect(term, "^", "Hips rotation  X 0.0  Y 170.0  Z 0.0");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

enum { PLOT_COLUMN = 45 };

/* Of the plot, the last cell in reading order that has a character. */
static VTermPos find_cell(terminal *term, uint32_t character, int rows)
{
    VTermPos found = {-1, -1};
    for (VTermPos at = {0, 0}; at.row < rows; at.row++) {
        for (at.col = PLOT_COLUMN; at.col < 80; at.col++) {
            VTermScreenCell cell;
            vterm_screen_get_cell(vterm_obtain_screen(term->vterm), at, &cell);
            found = cell.chars[0] == character ? at : found;
        }
    }
    assert_true(found.row >= 0);
    return found;
}

/* By way of the cell halfway there. */
static void drag(terminal *term, VTermPos from, int right, int down)
{
    char text[128];
    snprintf(text, sizeof text, "\033[<0;%d;%dM\033[<32;%d;%dM\033[<32;%d;%dM\033[<0;%d;%dm", from.col + 1,
             from.row + 1, from.col + 1 + right / 2, from.row + 1 + down / 2, from.col + 1 + right,
             from.row + 1 + down, from.col + 1 + right, from.row + 1 + down);
    terminal_type(term, text);
    terminal_wait_for_quiet(term);
}

static int pixels_of(const terminal *term, pt_rgba colour)
{
    int count = 0;
    for (int i = 0; i < term->canvas.width * term->canvas.height; i++) {
        const pt_rgba pixel = term->canvas.pixels[i];
        count += abs(pixel.r - colour.r) + abs(pixel.g - colour.g) + abs(pixel.b - colour.b) < 20;
    }
    return count;
}

TEST(keys_edit_values_tangents_and_easing)
{
    terminal term;
    start(&term, (terminal_traits){0}, "");
    terminal_expect(&term, "wwww", "Y 190.0");
    terminal_expect(&term, "u", "Y 170.0");
    terminal_expect(&term, "sq", "X 5.0  Y 530.0");
    terminal_expect(&term, "y", "Y 530.0");
    terminal_expect(&term, "400\r", "Y 400.0");
    terminal_expect(&term, "ioov", "in 100%  out 75%  over 10%");
    terminal_expect(&term, "tww", "in tangent 25f");
    terminal_wait_for(&term, "Y 30.0/s");
    terminal_expect(&term, "T))", "key 27f");
    terminal_expect(&term, RIGHT ",,,a", "3 of 4");
    terminal_expect(&term, "d~", "smooth");
    terminal_expect(&term, UP LEFT, "zoom  1.000");
    terminal_expect(&term, "]]]]]QQQQQQ", "zoom  0.0");
    assert_null(strstr(terminal_text(&term), "must be"));
    terminal_expect(&term, "\t", "Spine rotation");
    terminal_expect(&term, "/ambient\r", "No keys; a adds one");
    terminal_expect(&term, "q", "has no keys");
    terminal_expect(&term, "a", "1 of 1");
    leave(&term);
}

TEST(the_mouse_drags_a_key_or_a_tangent_in_one_undo_step)
{
    terminal term;
    start(&term, (terminal_traits){0}, "--gfx ascii");
    terminal_expect(&term, "m", "key 25f");
    terminal_wait_for_quiet(&term);
    drag(&term, find_cell(&term, '#', 8), 4, 6);
    assert_contains(terminal_text(&term), "key 31f");
    assert_null(strstr(terminal_text(&term), "Y 170.0"));
    terminal_expect(&term, "u", "key 25f");
    terminal_wait_for(&term, "Y 170.0");
    terminal_wait_for_quiet(&term);
    drag(&term, find_cell(&term, 'o', 19), 0, -4);
    assert_contains(terminal_text(&term), "tangent 25f  cubic");
    terminal_expect(&term, "u", "tangent 25f  slerp");
    leave(&term);
}

TEST(the_plot_is_an_image_where_there_are_pixels_and_rests_in_silence)
{
    static const pt_rgba GREEN = {95, 215, 95, 255};
    terminal term;
    start(&term, (terminal_traits){.sixel = true}, "");
    terminal_wait_for_quiet(&term);
    assert_true(pixels_of(&term, GREEN) > 100);
    assert_null(strstr(terminal_text(&term), "\xe2\xa0"));
    const int images = term.image_count;
    terminal_expect(&term, "g", "whole pose");
    terminal_wait_for_quiet(&term);
    assert_int_equal(term.image_count, images);
    const size_t size = term.received.size;
    terminal_run(&term, 0.3);
    assert_int_equal(term.received.size, size);
    leave(&term);
}

TEST(a_kitty_image_goes_for_help_with_the_editor_and_on_leaving)
{
    terminal term;
    start(&term, (terminal_traits){.kitty = true}, "");
    terminal_wait_for_quiet(&term);
    assert_true(term.kitty_id != 0 && term.second_kitty_id != 0);
    terminal_expect(&term, "?", "In the curve editor");
    assert_int_equal(term.kitty_id + term.second_kitty_id, 0);
    terminal_expect(&term, "q", "Hips rotation");
    terminal_wait_for_quiet(&term);
    assert_true(term.kitty_id != 0 && term.second_kitty_id != 0);
    terminal_expect(&term, "^", "Enter next");
    terminal_wait_for_quiet(&term);
    assert_int_equal((term.kitty_id != 0) + (term.second_kitty_id != 0), 1);
    terminal_expect(&term, "^", "Hips rotation");
    terminal_type(&term, ":q!\r");
    assert_int_equal(terminal_finish(&term), 0);
    assert_int_equal(term.kitty_id + term.second_kitty_id, 0);
    terminal_close(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_edit_values_tangents_and_easing),
        cmocka_unit_test(a_kitty_image_goes_for_help_with_the_editor_and_on_leaving),
        cmocka_unit_test(the_mouse_drags_a_key_or_a_tangent_in_one_undo_step),
        cmocka_unit_test(the_plot_is_an_image_where_there_are_pixels_and_rests_in_silence),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
