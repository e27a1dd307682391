/* A real xterm under Xvfb, whose screen is compared with the framebuffer. */
#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "os/clock.h"
#include "support/background_process.h"
#include "support/decoders.h"
#include "support/rigs.h"
#include "support/shell.h"
#include "tui/viewport/viewport.h"

/* The cell size of the font "fixed", which every X server has. */
enum { FONT_WIDTH = 6, FONT_HEIGHT = 13 };

/* The places of an XWD header's words, and the size of a colour after it. */
enum {
    XWD_HEADER_SIZE = 0,
    XWD_BYTES_A_ROW = 12,
    XWD_COLOUR_COUNT = 19,
    XWD_WORDS = 25,
    XWD_COLOUR_SIZE = 12
};

/* Decibels, which leave room for the palette alone. */
enum { SAME_PICTURE = 36 };

static pid_t xvfb, xterm;

static int start_display(void **state)
{
    if (enter_scratch_folder(state) != 0) {
        return -1;
    }
    xvfb = background_start("exec Xvfb -displayfd 3 -screen 0 640x400x24 -fbdir . -nocursor -nolisten tcp "
                            "-noreset 3>display 2>xvfb.log");
    wait_for_success("cat xvfb.log; test -s display");
    return setenv("DISPLAY", shell_ok("printf :%%s $(cat display)"), 1);
}

static int stop_display(void **state)
{
    background_stop(&xterm);
    background_stop(&xvfb);
    return leave_scratch_folder(state);
}

static void start_xterm(const char *command)
{
    char line[512];
    snprintf(line, sizeof line,
             "LC_ALL=C.UTF-8 exec xterm -ti vt340 -fn fixed -b 0 -bw 0 +sb -geometry 80x24+0+0 -e sh -c '%s' "
             "2>xterm.log",
             command);
    background_stop(&xterm);
    xterm = background_start(line);
}

/* Fills the picture from the screen's left edge, starting at a row of pixels. */
static void take_screenshot(int top, pt_picture *picture)
{
    pt_buffer dump = read_file("Xvfb_screen0");
    uint32_t header[XWD_WORDS];
    memcpy(header, dump.bytes, sizeof header);
    const uint8_t *pixels = dump.bytes + ntohl(header[XWD_HEADER_SIZE]) +
                            (size_t)ntohl(header[XWD_COLOUR_COUNT]) * XWD_COLOUR_SIZE;
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *at = pixels + (size_t)(top + y) * ntohl(header[XWD_BYTES_A_ROW]);
        for (int x = 0; x < picture->width; x++, at += 4) {
            picture->pixels[y * picture->width + x] = (pt_rgba){at[2], at[1], at[0], 255};
        }
    }
    pt_buffer_release(&dump);
}

static void wait_for_picture(const pt_picture *wanted, int top)
{
    pt_error error;
    pt_picture seen = {0};
    assert_ok(pt_picture_resize(&seen, wanted->width, wanted->height, &error));
    double likeness = 0;
    for (const double until = pt_clock_now() + 30; likeness < SAME_PICTURE && pt_clock_now() < until;) {
        usleep(50 * 1000);
        take_screenshot(top, &seen);
        likeness = fmin(foreground_psnr(wanted, &seen), picture_psnr(wanted, &seen));
    }
    pt_picture_release(&seen);
    assert_in_range((int)fmin(likeness, 99), SAME_PICTURE, 99);
}

TEST(the_poser_shows_the_framebuffer_and_follows_keys)
{
    enum { WIDTH = 80 * FONT_WIDTH, HEIGHT = 22 * FONT_HEIGHT / 6 * 6 };
    fixture twin;
    pt_error error;
    pt_viewport viewport = {0};
    fixture_open(&twin);
    fixture_run(&twin, "natural on");
    start_xterm("exec \"$POSETTY\"");
    assert_ok(pt_viewport_draw_pixels(&viewport, &twin.editor, WIDTH, HEIGHT, &error));
    wait_for_picture(&viewport.renderer.frame.picture, 0);

    shell_ok("xdotool mousemove 20 20 key w w w w w w");
    for (int i = 0; i < 6; i++) {
        fixture_run(&twin, "nudge y step");
    }
    assert_ok(pt_viewport_draw_pixels(&viewport, &twin.editor, WIDTH, HEIGHT, &error));
    wait_for_picture(&viewport.renderer.frame.picture, 0);
    pt_viewport_release(&viewport);
    fixture_close(&twin);
}

/* Left alone, xterm sends Alt-a as an accented letter. */
TEST(keys_with_alt_arrive)
{
    start_xterm("exec \"$POSETTY\" -e \"bind Alt-a save alt.posetty\"");
    wait_for_success("xdotool mousemove 20 20 key alt+a; test -e alt.posetty");
}

/* The picture takes 12 rows, above the cursor's, which is the last. */
TEST(a_play_from_the_last_row_does_not_creep)
{
    shell_ok("posetty render --size 240x156 --fps 10 -o %%03d.png && mv $(ls [0-9]*.png | tail -1) last.png");
    pt_picture wanted = read_png("last.png");
    wanted.background = wanted.pixels[0];
    start_xterm("seq 40; \"$POSETTY\" show --play --size 40x12 --fps 10; touch played; read -r line");
    wait_for_success("test -e played");
    wait_for_picture(&wanted, 11 * FONT_HEIGHT);
    pt_picture_release(&wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_poser_shows_the_framebuffer_and_follows_keys),
        cmocka_unit_test(keys_with_alt_arrive),
        cmocka_unit_test(a_play_from_the_last_row_does_not_creep),
    };
    return cmocka_run_group_tests(tests, start_display, stop_display);
}
