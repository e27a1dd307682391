/* The mouse in the dope sheet. */
#include "tui/panels/sheet/sheet_view.h"

enum { WHEEL_ROWS = 3 };

/* In cells from the screen's left. */
static double x_of(const pt_sheet_view *view, pt_panel_mouse mouse)
{
    return view->panel->area.column + (double)mouse.x;
}

/* The visible row under the pointer, or the nearest; -1 on the ruler. */
static int index_under(const pt_sheet_view *view, pt_panel_mouse mouse)
{
    const int line = pt_min((int)floorf(mouse.y) - 1, view->body.rows);
    return line < 0 ? -1 : pt_sheet_view_index_at(view, line);
}

static void press_on_label(pt_sheet_view *view, pt_panel_mouse mouse, bool toggles)
{
    const pt_sheet_row *row = pt_sheet_view_cursor_row(view);
    const char *name = pt_sheet_view_cursor_name(view);
    if (mouse.x < (float)pt_max(row->depth - 1, 0) + 2) {
        pt_sheet_view_enter_row(view);
    } else {
        pt_run_key_selection(view->panel, name, name, NULL, toggles ? PT_SELECT_TOGGLE : PT_SELECT_SET);
    }
}

/* The right button takes the nearer end of the selected keys. */
static void start_scaling(pt_sheet_view *view, double x)
{
    pt_time_range span;
    if (pt_sheet_selected_span(&view->sheet, &span)) {
        const bool is_early = 2 * pt_time_axis_time(&view->axis, x) < (double)span.first + (double)span.last;
        view->state->drag.kind = is_early ? PT_KEY_DRAG_FIRST : PT_KEY_DRAG_LAST;
        view->state->gesture = PT_SHEET_DRAG;
    }
}

/* The playhead goes to a pressed key, so that the viewport shows the dragged pose, unless that would discard
 * unkeyed edits. */
static void start_moving(pt_sheet_view *view, const pt_key_hit *hit)
{
    pt_command_runner *runner = view->panel->context->runner;
    if (!pt_object_has_edits(pt_editor_object(runner->editor))) {
        char line[48];
        snprintf(line, sizeof line, "time %.9g", fmax((double)hit->times.first, 0));
        pt_runner_run(runner, line);
    }
    view->state->gesture = PT_SHEET_DRAG;
}

/* A capture has no empty place, so a box also starts on a cell with several keys that are not selected. */
static void press_on_keys(pt_sheet_view *view, int index, double x, bool toggles)
{
    pt_key_hit hit = {0};
    const bool is_hit = index < view->visible_count &&
                        pt_key_hit_find(&view->sheet, view->visible[index], &view->axis, x, &hit);
    if (is_hit && (toggles || !hit.is_selected)) {
        pt_key_hit_select(view->panel, &view->sheet, &hit, toggles ? PT_SELECT_TOGGLE : PT_SELECT_SET);
    } else if (!is_hit && !toggles) {
        pt_runner_run(view->panel->context->runner, "sheet deselect");
    }
    const bool is_band = hit.times.last - hit.times.first > PT_KEY_TOLERANCE &&
                         !pt_sheet_row_is(&view->sheet.rows[hit.row], "contact");
    if (toggles) {
        pt_sheet_view_start_box(view, PT_SHEET_MOUSE_BOX, hit.is_selected ? PT_SELECT_REMOVE : PT_SELECT_ADD,
                                0);
    } else if (!is_hit || (is_band && !hit.is_selected)) {
        pt_sheet_view_start_box(view, PT_SHEET_MOUSE_BOX, PT_SELECT_SET, 0);
    } else {
        start_moving(view, &hit);
    }
}

static void press(pt_sheet_view *view, pt_panel_mouse mouse)
{
    pt_sheet_panel_state *state = view->state;
    const double x = x_of(view, mouse);
    const int index = index_under(view, mouse);
    const bool is_right = mouse.event->button == PT_MOUSE_RIGHT;
    const bool toggles = mouse.event->button == PT_MOUSE_MIDDLE || mouse.event->modifiers != 0;
    state->drag = (pt_key_drag){.axis = view->axis, .press_x = x, .replaces = state->replaces};
    state->is_selection_implied = false;
    if (index < 0 && x >= view->axis.column) {
        state->gesture = is_right ? PT_SHEET_PLAY_RANGE : PT_SHEET_SCRUB;
        if (is_right) {
            pt_runner_run(view->panel->context->runner, "play range");
        } else {
            pt_time_axis_scrub(&view->axis, view->panel, x);
        }
    } else if (index < 0 || mouse.y >= (float)(view->body.rows + 1)) {
        return;
    } else if (is_right) {
        start_scaling(view, x);
    } else if (x >= view->axis.column) {
        pt_sheet_view_move_cursor(view, index);
        press_on_keys(view, index, x, toggles);
    } else if (index < view->visible_count) {
        pt_sheet_view_move_cursor(view, index);
        press_on_label(view, mouse, toggles);
    }
}

static void drag_play_range(const pt_sheet_view *view, double x)
{
    const double from = pt_time_axis_frame(&view->axis, view->state->drag.press_x);
    const double to = pt_time_axis_frame(&view->axis, x);
    char line[96];
    snprintf(line, sizeof line, "play range %.0ff:%.0ff", fmin(from, to), fmax(from, to));
    pt_runner_run(view->panel->context->runner, from == to ? "play range" : line);
}

static void drag(pt_sheet_view *view, pt_panel_mouse mouse)
{
    pt_sheet_panel_state *state = view->state;
    const double x = x_of(view, mouse);
    if (state->gesture == PT_SHEET_DRAG) {
        pt_key_drag_to(&state->drag, view->panel, x);
    } else if (state->gesture == PT_SHEET_SCRUB) {
        pt_time_axis_scrub(&view->axis, view->panel, x);
    } else if (state->gesture == PT_SHEET_PLAY_RANGE) {
        drag_play_range(view, x);
    } else if (state->gesture == PT_SHEET_MOUSE_BOX) {
        /* The box has the whole cells at both its ends. */
        const double press_x = state->drag.press_x;
        pt_sheet_view_move_cursor(view, index_under(view, mouse));
        state->anchor_time =
            (float)pt_time_axis_time(&view->axis, floor(press_x) + (floor(x) < floor(press_x)));
        pt_sheet_view_select_box(
            view, (float)pt_time_axis_time(&view->axis, floor(x) + (floor(x) >= floor(press_x))));
    }
}

/* Over the names the wheel scrolls the rows, and over the keys it zooms. */
static void turn_wheel(pt_sheet_view *view, pt_panel_mouse mouse)
{
    if (x_of(view, mouse) >= view->axis.column || mouse.event->button > PT_MOUSE_WHEEL_DOWN) {
        pt_time_axis_turn_wheel(&view->axis, view->panel, mouse);
    } else {
        view->state->top += mouse.event->button == PT_MOUSE_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS;
    }
}

bool pt_sheet_use_mouse(pt_panel *panel, pt_panel_mouse mouse)
{
    pt_sheet_panel_state *state = panel->state;
    const bool is_press = mouse.event->action == PT_MOUSE_PRESS;
    state->gesture = is_press ? PT_SHEET_IDLE : state->gesture;
    pt_panel_take_focus(panel);
    pt_sheet_view view;
    const bool is_open = pt_sheet_view_open(&view, panel);
    if (is_open && !is_press) {
        drag(&view, mouse);
    } else if (is_open && mouse.event->button >= PT_MOUSE_WHEEL_UP) {
        turn_wheel(&view, mouse);
    } else if (is_open) {
        press(&view, mouse);
    }
    pt_sheet_release(&view.sheet);
    return state->gesture != PT_SHEET_IDLE;
}
