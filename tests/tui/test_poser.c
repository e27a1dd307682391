/* The real program in a pseudo-terminal, used as a new user would. */
#include <stdlib.h>
#include <string.h>

#include "support/decoders.h"
#include "support/rigs.h"
#include "support/terminal.h"
#include "tui/viewport/viewport.h"

static int count_braille(terminal *term)
{
    int count = 0;
    for (const char *at = terminal_text(term); *at; at++) {
        count += at[0] == '\xe2' && ((uint8_t)at[1] & 0xfc) == 0xa0;
    }
    return count;
}

static void quit(terminal *term)
{
    terminal_type(term, "\003");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

static void wait_for_target(terminal *term, pt_vec3 at)
{
    terminal_wait_for_quiet(term);
    char *text = strstr(terminal_text(term), " RightHand  x ") + strlen(" RightHand ");
    assert_near(strtod(text + 3, &text), at.x, 0.006);
    assert_near(strtod(text + 3, &text), at.y, 0.006);
    assert_near(strtod(text + 3, &text), at.z, 0.006);
}

TEST(select_nudge_key_play_and_render)
{
    fixture twin;
    fixture_open(&twin);
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty --size 120x90");
    terminal_wait_for(&term, " RightHand ");
    assert_true(count_braille(&term) > 80);
    terminal_type(&term, "\033[Z");
    terminal_wait_for(&term, " RightLowerArm ");
    terminal_type(&term, "\taqqqqqwwweeeE");
    wait_for_target(&term, pt_vec3_add(fixture_head(&twin, "RightHand"), (pt_vec3){0.1F, 0.06F, 0.04F}));
    terminal_type(&term, "aWWWWWWWWa");
    terminal_wait_for(&term, "1.50 s  3 keys");
    terminal_type(&term, "p");
    terminal_wait_for(&term, "> 0.");
    terminal_type(&term, "p");
    terminal_wait_for(&term, "  1.50 s");
    terminal_type(&term, "r\r");
    terminal_wait_for(&term, "Wrote posetty.gif: 26 frames");
    quit(&term);

    pt_buffer file = read_file("posetty.gif");
    decoded_gif gif = decode_gif(file.bytes, file.size);
    assert_int_equal(gif.frame_count, 26);
    assert_true(picture_psnr(&gif.frames[0], &gif.frames[12]) < 40);
    decoded_gif_release(&gif);
    pt_buffer_release(&file);
    fixture_close(&twin);
}

TEST(the_sixel_image_is_the_framebuffer)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true}, "posetty");
    terminal_wait_for_images(&term, 1);
    terminal_type(&term, "qqqqqqww");
    terminal_wait_for(&term, "0 keys*");
    terminal_wait_for_quiet(&term);
    assert_int_equal(count_braille(&term), 0);
    assert_int_equal(term.lowest_image_edge, 22 * CELL_HEIGHT);

    fixture twin;
    pt_error error;
    pt_viewport viewport = {0};
    fixture_open(&twin);
    fixture_run(&twin, "natural on");
    pt_picture seen = term.canvas;
    seen.height = term.lowest_image_edge;
    assert_ok(pt_viewport_draw_pixels(&viewport, &twin.editor, seen.width, seen.height, &error));
    assert_true(foreground_psnr(&viewport.renderer.frame.picture, &seen) < 30);
    for (int i = 0; i < 8; i++) {
        fixture_run(&twin, "nudge %c step", i < 6 ? 'x' : 'y');
    }
    assert_ok(pt_viewport_draw_pixels(&viewport, &twin.editor, seen.width, seen.height, &error));
    assert_in_range((int)foreground_psnr(&viewport.renderer.frame.picture, &seen), 36, 99);
    pt_viewport_release(&viewport);
    fixture_close(&twin);
    quit(&term);
}

TEST(a_held_key_is_one_undo_step)
{
    fixture twin;
    fixture_open(&twin);
    const pt_vec3 hand = fixture_head(&twin, "RightHand");
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty");
    terminal_wait_for(&term, " RightHand ");
    terminal_type(&term, "qqqqqqqqqqeeeeeu");
    wait_for_target(&term, pt_vec3_add(hand, (pt_vec3){0.2F, 0, 0}));
    terminal_type(&term, "uu");
    terminal_wait_for(&term, "nothing to undo");
    terminal_type(&term, "UU");
    wait_for_target(&term, pt_vec3_add(hand, (pt_vec3){0.2F, 0, 0.1F}));
    quit(&term);
    fixture_close(&twin);
}

TEST(the_prompt_completes_remembers_and_shows_errors)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty");
    terminal_wait_for(&term, " RightHand ");
    terminal_type(&term, ":sel\tlefttoe\t");
    terminal_wait_for(&term, ":select LeftToes");
    terminal_type(&term, "\r:select Haed\r");
    terminal_wait_for(&term, "did you mean \"Head\"?");
    terminal_wait_for(&term, " LeftToes ");
    terminal_type(&term, ":\033[A\033[D\033[D\033[D\033[3~\033[Ca\r");
    terminal_wait_for(&term, " Head  x");
    terminal_type(&term, ":q\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_check_clean(&term);
    terminal_close(&term);
}

TEST(help_shows_the_keys_as_they_are_bound)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.rows = 60}, "posetty -e 'bind F5 select Head' -e 'bind q'");
    terminal_wait_for(&term, " RightHand ");
    terminal_type(&term, "?");
    terminal_wait_for(&term, "select Head");
    assert_null(strstr(terminal_text(&term), "nudge x step"));
    terminal_type(&term, "q\033[15~");
    terminal_wait_for(&term, " Head  x");
    assert_true(count_braille(&term) > 200);
    quit(&term);
}

TEST(resizing_fills_the_new_size_and_survives_a_tiny_one)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.sixel = true}, "posetty");
    terminal_wait_for_images(&term, 1);
    for (int side = 1; side <= 4; side++) {
        terminal_resize(&term, 5 - side, side);
        terminal_type(&term, side % 2 ? "?" : "q:");
        terminal_run(&term, 0.1);
        terminal_type(&term, "\r");
    }
    terminal_wait_for_quiet(&term);
    terminal_resize(&term, 100, 30);
    terminal_wait_for(&term, "? help");
    terminal_wait_for_quiet(&term);
    assert_int_equal(term.lowest_image_edge, 28 * CELL_HEIGHT);
    assert_int_equal(term.canvas.pixels[100 * CELL_WIDTH - 1].a, 255);
    quit(&term);
}

TEST(escape_stops_a_render_and_leaves_no_file)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty --size 200x200 --fps 50");
    terminal_wait_for(&term, " RightHand ");
    terminal_type(&term, ":render long.gif frames=0:99999\r");
    terminal_wait_for(&term, "of 100000; Esc stops");
    terminal_type(&term, "\033");
    terminal_wait_for(&term, "stopped after");
    assert_null(strstr(shell_ok("ls -A"), "long"));
    quit(&term);
}

TEST(pasted_text_does_not_act_as_keys)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty");
    terminal_wait_for(&term, " RightHand ");
    terminal_type(&term, "\033[200~select Head\n\033[201~");
    terminal_wait_for(&term, ":select Head");
    terminal_type(&term, "\r");
    terminal_wait_for(&term, " Head  x");
    terminal_wait_for(&term, "0 keys ");
    quit(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(select_nudge_key_play_and_render),
        cmocka_unit_test(the_sixel_image_is_the_framebuffer),
        cmocka_unit_test(a_held_key_is_one_undo_step),
        cmocka_unit_test(the_prompt_completes_remembers_and_shows_errors),
        cmocka_unit_test(help_shows_the_keys_as_they_are_bound),
        cmocka_unit_test(resizing_fills_the_new_size_and_survives_a_tiny_one),
        cmocka_unit_test(escape_stops_a_render_and_leaves_no_file),
        cmocka_unit_test(pasted_text_does_not_act_as_keys),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
