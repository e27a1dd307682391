/* `posetty show` and `posetty doctor`, on terminals and on pipes. */
#include <stdio.h>
#include <string.h>

#include "support/decoders.h"
#include "support/terminal.h"

#define THEN_PROMPT "; printf 'status %d>' $?"

static void run_to_the_end(terminal *term, terminal_traits traits, const char *line)
{
    terminal_start(term, traits, line);
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
}

static int row_of(terminal *term, const char *part)
{
    const char *screen = terminal_text(term);
    assert_contains(screen, part);
    int row = 0;
    for (const char *at = strstr(screen, part); at > screen; at--) {
        row += at[-1] == '\n';
    }
    return row;
}

TEST(every_mode_draws_in_place_above_the_prompt)
{
    static const char *const MODES[][2] = {
        {"sixel", NULL}, {"kitty", NULL}, {"braille", "⣿"}, {"blocks", "▀"}, {"ascii", "|"}};
    for (int i = 0; i < PT_COUNT_OF(MODES); i++) {
        char line[256];
        snprintf(line, sizeof line, "echo before; \"$POSETTY\" show --gfx %s%s", MODES[i][0], THEN_PROMPT);
        terminal term;
        run_to_the_end(&term, (terminal_traits){.sixel = true, .kitty = true}, line);
        assert_int_equal(row_of(&term, "before"), 0);
        assert_int_equal(row_of(&term, "status 0>"), 22);
        assert_null(strstr(pt_buffer_text(&term.received), "\033[?1049h"));
        if (MODES[i][1]) {
            assert_in_range(row_of(&term, MODES[i][1]), 1, 21);
        } else {
            assert_int_equal(term.lowest_image_edge, 22 * CELL_HEIGHT);
        }
        assert_int_equal(term.kitty_id != 0, strcmp(MODES[i][0], "kitty") == 0);
        terminal_close(&term);
    }
}

TEST(a_kitty_image_has_the_very_pixels_of_a_render)
{
    terminal term;
    run_to_the_end(&term, (terminal_traits){.kitty = true}, "posetty show --size 80x20");
    shell_ok("posetty render --size %dx%d -o still.png", 80 * CELL_WIDTH, 20 * CELL_HEIGHT);
    pt_picture wanted = read_png("still.png");
    assert_memory_equal(term.canvas.pixels, wanted.pixels,
                        (size_t)wanted.width * wanted.height * sizeof(pt_rgba));
    pt_picture_release(&wanted);
    terminal_close(&term);
}

TEST(a_play_from_the_last_row_stays_out_of_it)
{
    terminal term;
    run_to_the_end(&term, (terminal_traits){.sixel = true},
                   "seq 30; \"$POSETTY\" show --play --size 40x99" THEN_PROMPT);
    assert_true(term.image_count > 1);
    assert_int_equal(term.lowest_image_edge, 23 * CELL_HEIGHT);
    assert_int_equal(row_of(&term, "status 0>"), 23);
    terminal_close(&term);
}

TEST(q_and_ctrl_c_end_a_play)
{
    static const char *const KEYS[] = {"q", "\003"};
    for (int i = 0; i < PT_COUNT_OF(KEYS); i++) {
        terminal term;
        terminal_start(
            &term, (terminal_traits){.sixel = true},
            "\"$POSETTY\" show --play --size 30x10 -e 'time 500' -e 'nudge y 0.1' -e key" THEN_PROMPT);
        terminal_wait_for_images(&term, 1);
        terminal_type(&term, KEYS[i]);
        assert_int_equal(terminal_finish(&term), 0);
        terminal_check_clean(&term);
        assert_int_equal(row_of(&term, "status 0>"), 10);
        terminal_close(&term);
    }
}

TEST(a_pipe_gets_plain_text_of_the_given_size)
{
    const char *text = shell_ok("LC_ALL=C.UTF-8 posetty show --play --size 30x12");
    assert_contains(text, "⣿");
    assert_null(strchr(text, '\033'));
    assert_string_equal(
        shell_ok("LC_ALL=C posetty show --size 20x30 | awk 'length > 20 { exit } END { print NR }'"), "30\n");
}

TEST(a_pipe_gets_a_forced_image_of_the_given_size)
{
    shell_ok(
        "posetty show --gfx sixel --size 200x151 >still.six; posetty render --size 200x151 -o still.png");
    pt_buffer bytes = read_file("still.six");
    pt_picture seen = decode_sixel(bytes.bytes, bytes.size - 1);
    pt_picture wanted = read_png("still.png");
    assert_true(picture_psnr(&wanted, &seen) > 40);
    pt_picture_release(&wanted);
    pt_picture_release(&seen);
    pt_buffer_release(&bytes);
}

static void check_doctor(terminal_traits traits, const char *line, const char *finding, const char *more)
{
    terminal term;
    traits.columns = 120;
    run_to_the_end(&term, traits, line);
    assert_contains(terminal_text(&term), finding);
    assert_contains(terminal_text(&term), more);
    terminal_close(&term);
}

TEST(doctor_tells_the_mode_and_the_way_to_a_better_one)
{
    const terminal_traits vague = {.sixel = true, .hides_cell_size = true};
    check_doctor((terminal_traits){.sixel = true, .light = true}, "posetty doctor", "mode is sixel",
                 "light, as");
    check_doctor((terminal_traits){.kitty = true}, "\"$POSETTY\" doctor | cat", "mode is kitty",
                 "6x12 pixels, from");
    check_doctor(vague, "posetty doctor", "guessed", "--cell-size");
    check_doctor(vague, "posetty doctor --cell-size 7x15", "mode is sixel", "7x15 pixels");
    check_doctor((terminal_traits){0}, "export LC_ALL=C; posetty doctor", "mode is ascii", "LC_ALL=C.UTF-8");
    check_doctor((terminal_traits){.silent = true}, "posetty doctor", "does not answer", "mode is braille");
    assert_contains(shell_ok("posetty doctor"), "none to ask");
    assert_int_equal(shell("posetty doctor --cell-size 0x0")->status, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_draws_in_place_above_the_prompt),
        cmocka_unit_test(a_kitty_image_has_the_very_pixels_of_a_render),
        cmocka_unit_test(a_play_from_the_last_row_stays_out_of_it),
        cmocka_unit_test(q_and_ctrl_c_end_a_play),
        cmocka_unit_test(a_pipe_gets_plain_text_of_the_given_size),
        cmocka_unit_test(a_pipe_gets_a_forced_image_of_the_given_size),
        cmocka_unit_test(doctor_tells_the_mode_and_the_way_to_a_better_one),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
