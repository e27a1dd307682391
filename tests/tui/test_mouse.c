/* Picking, dragging, orbiting and scrubbing with the mouse. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/rigs.h"
#include "support/terminal.h"
#include "tui/viewport/viewport.h"

enum { LEFT = 0, DRAG = 32, HOVER = 35, WHEEL_UP = 64 };

static void start(terminal *term, terminal_traits traits)
{
    terminal_start(term, traits, "posetty");
    terminal_wait_for(term, " RightHand ");
}

static void leave(terminal *term)
{
    terminal_type(term, ":q!\r");
    assert_int_equal(terminal_finish(term), 0);
    terminal_check_clean(term);
    terminal_close(term);
}

/* Cells count from 0. */
static void send_mouse(terminal *term, int code, int column, int row, char ending)
{
    char text[32];
    snprintf(text, sizeof text, "\033[<%d;%d;%d%c", code, column + 1, row + 1, ending);
    terminal_type(term, text);
}

/* Where a point shows at 80x24, in cells. */
static pt_vec3 cell_of(fixture *twin, pt_vec3 point)
{
    pt_error error;
    pt_viewport viewport = {0};
    pt_cells cells = {0};
    pt_vec3 at;
    assert_ok(pt_cells_resize(&cells, 80, 22, &error));
    assert_ok(pt_viewport_draw_dots(&viewport, &twin->editor, false, false, &cells, &error));
    assert_true(pt_viewport_project(&viewport, point, &at));
    pt_viewport_release(&viewport);
    pt_cells_release(&cells);
    return (pt_vec3){at.x * 44, at.y * 22, 0};
}

static pt_vec3 read_target(terminal *term)
{
    terminal_wait_for_quiet(term);
    char *at = strstr(strstr(terminal_text(term), "step 0.0") - 40, " x ");
    const float x = strtof(at + 3, &at);
    const float y = strtof(at + 3, &at);
    return (pt_vec3){x, y, strtof(at + 3, NULL)};
}

TEST(a_click_picks_and_a_drag_follows_the_pointer_as_one_step)
{
    fixture twin;
    fixture_open(&twin);
    const pt_vec3 foot = fixture_head(&twin, "LeftFoot");
    const pt_vec3 at = cell_of(&twin, foot);
    terminal term;
    start(&term, (terminal_traits){0});
    send_mouse(&term, LEFT, (int)at.x, (int)at.y, 'M');
    terminal_wait_for(&term, " LeftFoot ");
    for (int step = 1; step <= 4; step++) {
        send_mouse(&term, DRAG, (int)at.x + step, (int)at.y - step, 'M');
    }
    send_mouse(&term, LEFT, (int)at.x + 4, (int)at.y - 4, 'm');
    assert_vec3_near(cell_of(&twin, read_target(&term)), 0.3, (pt_vec3){at.x + 4, at.y - 4, 0});
    terminal_type(&term, "u");
    assert_vec3_near(read_target(&term), 0.01, foot);

    send_mouse(&term, LEFT, (int)cell_of(&twin, fixture_head(&twin, "Head")).x, 0, 'M');
    send_mouse(&term, LEFT, (int)cell_of(&twin, fixture_head(&twin, "Head")).x, 0, 'm');
    terminal_wait_for(&term, " Head ");
    leave(&term);
    fixture_close(&twin);
}

TEST(a_latch_keeps_the_mouse_on_its_axis_until_escape)
{
    fixture twin;
    fixture_open(&twin);
    const pt_vec3 hand = fixture_head(&twin, "RightHand");
    const pt_vec3 at = cell_of(&twin, hand);
    terminal term;
    start(&term, (terminal_traits){0});
    terminal_type(&term, "qqq:latch x\r");
    assert_vec3_near(read_target(&term), 0.01, pt_vec3_add(hand, (pt_vec3){0.06F, 0, 0}));
    send_mouse(&term, LEFT, (int)at.x + 1, (int)at.y, 'M');
    send_mouse(&term, DRAG, (int)at.x + 5, (int)at.y + 5, 'M');
    send_mouse(&term, LEFT, (int)at.x + 5, (int)at.y + 5, 'm');
    const pt_vec3 slid = read_target(&term);
    assert_true(slid.x > hand.x + 0.2F);
    assert_vec3_near(slid, 0.01, (pt_vec3){slid.x, hand.y, hand.z});
    terminal_type(&term, "\033");
    terminal_wait_for_quiet(&term);
    const pt_vec3 grabbed = cell_of(&twin, slid);
    send_mouse(&term, LEFT, (int)grabbed.x, (int)grabbed.y, 'M');
    send_mouse(&term, DRAG, (int)grabbed.x, (int)grabbed.y + 3, 'M');
    send_mouse(&term, LEFT, (int)grabbed.x, (int)grabbed.y + 3, 'm');
    assert_true(read_target(&term).y < hand.y - 0.1F);
    leave(&term);
    fixture_close(&twin);
}

TEST(the_background_orbits_and_the_wheel_zooms)
{
    terminal term;
    start(&term, (terminal_traits){0});
    send_mouse(&term, LEFT, 5, 15, 'M');
    send_mouse(&term, DRAG, 16, 15, 'M');
    send_mouse(&term, LEFT, 16, 15, 'm');
    send_mouse(&term, WHEEL_UP, 5, 5, 'M');
    terminal_type(&term, ":save seen.posetty\r");
    terminal_wait_for(&term, "Saved");
    leave(&term);
    fixture twin;
    fixture_open(&twin);
    fixture_run(&twin, "open seen.posetty");
    assert_near(twin.editor.document->settings.orbit.azimuth, 30 - 200 * 11.0 / 44, 1e-3);
    assert_near(twin.editor.document->settings.orbit.zoom, 1.1, 1e-6);
    fixture_close(&twin);
}

TEST(in_playback_the_pointer_scrubs)
{
    terminal term;
    start(&term, (terminal_traits){.columns = 81});
    terminal_type(&term, "p");
    terminal_wait_for(&term, "> 0.");
    assert_contains(pt_buffer_text(&term.received), "\033[?1003h");
    send_mouse(&term, HOVER, 60, 5, 'M');
    terminal_type(&term, "p");
    terminal_wait_for(&term, "  1.50 s");
    leave(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_picks_and_a_drag_follows_the_pointer_as_one_step),
        cmocka_unit_test(a_latch_keeps_the_mouse_on_its_axis_until_escape),
        cmocka_unit_test(the_background_orbits_and_the_wheel_zooms),
        cmocka_unit_test(in_playback_the_pointer_scrubs),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
