/* Dragging the motion path's keys, and the free view beside a keyed camera, in the real poser. */
#include <stdio.h>
#include <string.h>

#include "support/rigs.h"
#include "support/terminal.h"
#include "tui/viewport/viewport.h"

#define KEYS                                                                                  \
    "action new reach\nik RightHand -0.3 1 0.2 chain=limb\nkey 0\nik RightHand -0.5 1.5 0.2 " \
    "chain=limb\nkey 0.5\ntime 0\n"

static void start(terminal *term)
{
    FILE *script = fopen("reach.txt", "w");
    assert_non_null(script);
    fputs(KEYS, script);
    fclose(script);
    terminal_start(term, (terminal_traits){0}, "posetty -s reach.txt -e 'toggle timeline'");
    terminal_wait_for(term, "2 keys");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_close(term);
}

TEST(the_keyboard_drags_a_key_while_the_playhead_stays)
{
    terminal term;
    start(&term);
    terminal_expect(&term, "\004", "Key at 0.00 s");
    terminal_expect(&term, ">", "x -0.50 y 1.50 z 0.20");
    terminal_expect(&term, "WWWWW", "x -0.50 y 1.40 z 0.20");
    terminal_wait_for(&term, "x -0.30 y 1.00 z 0.20");
    terminal_expect(&term, "u", "x -0.50 y 1.50 z 0.20");
    terminal_expect(&term, ">", "no later key");
    terminal_expect(&term, "q\r", "RightHand  x -0.48 y 1.50");
    leave(&term);
}

/* Where a point shows at 80x24, in cells. */
static pt_vec3 cell_of(pt_vec3 point)
{
    fixture twin;
    pt_error error;
    pt_viewport viewport = {0};
    pt_cells cells = {0};
    pt_vec3 at;
    fixture_open(&twin);
    fixture_run(&twin, KEYS);
    assert_ok(pt_cells_resize(&cells, 80, 22, &error));
    assert_ok(pt_viewport_draw_dots(&viewport, &twin.editor, false, false, &cells, &error));
    assert_true(pt_viewport_project(&viewport, point, &at));
    pt_viewport_release(&viewport);
    pt_cells_release(&cells);
    fixture_close(&twin);
    return (pt_vec3){at.x * 44, at.y * 22, 0};
}

TEST(the_mouse_drags_a_key_as_one_undo_step)
{
    const pt_vec3 at = cell_of((pt_vec3){-0.5F, 1.5F, 0.2F});
    const int column = (int)at.x + 1;
    const int row = (int)at.y + 1;
    char drag[128];
    snprintf(drag, sizeof drag, "\033[<0;%d;%dM\033[<32;%d;%dM\033[<32;%d;%dM\033[<0;%d;%dm", column, row,
             column, row + 1, column, row + 2, column, row + 2);
    terminal term;
    start(&term);
    terminal_expect(&term, "6", "Path:");
    terminal_type(&term, drag);
    terminal_expect(&term, "\004>", "Key at 0.50 s");
    terminal_wait_for(&term, " y 1.3");
    terminal_wait_for(&term, "x -0.30 y 1.00 z 0.20");
    terminal_expect(&term, "u", "x -0.50 y 1.50 z 0.20");
    leave(&term);
}

TEST(orbiting_leaves_a_keyed_camera_alone_until_the_view_is_keyed)
{
    terminal term;
    start(&term);
    terminal_expect(&term, "1\013", " camera  RightHand");
    terminal_expect(&term, ">hh", " free view  RightHand");
    assert_null(strstr(terminal_text(&term), "keys*"));
    terminal_expect(&term, "a:print property azimuth\r", "\"value\":[0]");
    terminal_expect(&term, "x\030", " camera  RightHand");
    terminal_expect(&term, "\030", " free view  RightHand");
    terminal_expect(&term, "\013", " camera  RightHand");
    terminal_expect(&term, ":print property azimuth\r", "\"value\":[30]");
    terminal_expect(&term, ":view locked\rh", "keys*");
    leave(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_keyboard_drags_a_key_while_the_playhead_stays),
        cmocka_unit_test(the_mouse_drags_a_key_as_one_undo_step),
        cmocka_unit_test(orbiting_leaves_a_keyed_camera_alone_until_the_view_is_keyed),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
