/* What ncurses sends for panels must leave the image between them alone. */
#include <stdlib.h>
#include <string.h>
#include <vterm.h>

#include "support/test.h"
#include "tui/screen/screen.h"

enum { COLUMNS = 60, ROWS = 20, PANEL = 16 };

static const pt_area IMAGE = {PANEL, 0, COLUMNS - 2 * PANEL, ROWS - 2};

/* Lists that scroll, with lines of many lengths. */
static void draw_panels(pt_screen *screen, int first, VTerm *vterm)
{
    pt_screen_reserve(screen, IMAGE, (pt_rgba){40, 40, 50, 255});
    for (int i = 0; i < 2 * IMAGE.rows; i++) {
        const pt_area line = {i % 2 * (COLUMNS - PANEL), i / 2, PANEL, 1};
        const int item = first + line.row;
        char text[PANEL + 1];
        snprintf(text, sizeof text, "%c%.*s", 'A' + item % 26, item * 7 % 13, "abcdefghijklm");
        pt_screen_fill(screen, line, (pt_cell_style){0});
        pt_screen_put_text(screen, line, (pt_cell_style){0}, text);
    }
    pt_buffer out = {0};
    pt_screen_flush(screen, &out);
    vterm_input_write(vterm, (const char *)out.bytes, out.size);
    pt_buffer_release(&out);
}

/* Letters that ncurses does not know of stand in for the image. */
static void check_image_survives(bool colour)
{
    pt_error error;
    pt_screen screen;
    VTerm *vterm = vterm_new(ROWS, COLUMNS);
    vterm_screen_reset(vterm_obtain_screen(vterm), 1);
    assert_ok(pt_screen_open(&screen, colour, &error));
    pt_screen_resize(&screen, COLUMNS, ROWS);
    draw_panels(&screen, 0, vterm);
    for (int i = 0; i < IMAGE.columns * IMAGE.rows; i++) {
        char text[32];
        snprintf(text, sizeof text, "\0337\033[%d;%dH#\0338", 1 + i / IMAGE.columns,
                 1 + PANEL + i % IMAGE.columns);
        vterm_input_write(vterm, text, strlen(text));
    }
    for (int step = 1; step < 12; step++) {
        draw_panels(&screen, step * step % 5, vterm);
    }
    for (int i = 0; i < IMAGE.columns * IMAGE.rows; i++) {
        VTermScreenCell cell;
        vterm_screen_get_cell(vterm_obtain_screen(vterm),
                              (VTermPos){i / IMAGE.columns, PANEL + i % IMAGE.columns}, &cell);
        assert_int_equal(cell.chars[0], '#');
    }
    pt_screen_close(&screen);
    vterm_free(vterm);
}

TEST(scrolling_panels_leave_the_image_alone)
{
    setenv("TERM", "xterm-256color", 1);
    check_image_survives(true);
    check_image_survives(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(scrolling_panels_leave_the_image_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
