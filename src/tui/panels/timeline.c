/* The timeline: the current action's keys or its tracks of strips, the contacts, and the playhead. */
#include "commands/run.h"
#include "commands/time_arguments.h"
#include "editor/keys/play_range.h"
#include "editor/seeking.h"
#include "tui/panels/sheet/key_drag.h"
#include "tui/panels/sheet/key_row.h"
#include "tui/panels/table.h"
#include "tui/screen/theme.h"

enum { MAX_TRACKS = 5, MIN_AVAILABLE_ROWS = 14, LABEL_COLUMNS = 8 };

/* The screen needs this many rows for each row of contacts. */
enum { ROWS_PER_CONTACT_ROW = 10, MAX_CONTACT_ROWS = 4 };

typedef struct timeline_state {
    bool drags_contact;
    pt_key_drag drag;
} timeline_state;

static const pt_cell_style RULER = {{110, 110, 110, 255}, {28, 28, 28, 255}, false, false};
static const pt_cell_style KEY = {{255, 215, 0, 255}, {28, 28, 28, 255}, true, false};
static const pt_cell_style STRIP = {{230, 230, 230, 255}, {0, 95, 135, 255}, false, true};
static const pt_rgba PLAY_RANGE = {0, 95, 95, 255};
static const pt_cell_style PLAYHEAD = {{255, 255, 255, 255}, {215, 60, 60, 255}, true, true};

static const pt_action *actions_of(const pt_panel *panel)
{
    return panel->context->editor->document->actions;
}

static const pt_action *current_action(const pt_panel *panel)
{
    return pt_editor_action(panel->context->editor);
}

/* How many tracks with strips lie above a track. */
static int tracks_above(const pt_strip *strips, int track)
{
    bool used[PT_MAX_STRIPS] = {0};
    int count = 0;
    for (int i = 0; i < pt_count(strips); i++) {
        count += strips[i].track > track && !used[strips[i].track];
        used[strips[i].track] = true;
    }
    return count;
}

static int contact_rows(const pt_panel *panel, pt_area available)
{
    const pt_contact *contacts = current_action(panel)->contacts;
    int joints = 0;
    for (int i = 0; i < pt_count(contacts); i = pt_contacts_end_of_bone(contacts, i)) {
        joints++;
    }
    return pt_min(joints, pt_min(available.rows / ROWS_PER_CONTACT_ROW, MAX_CONTACT_ROWS));
}

/* The dope sheet shows all that the timeline does, except strips. */
static int size(const pt_panel *panel, pt_area area)
{
    const pt_action *action = current_action(panel);
    if (!action || area.rows < MIN_AVAILABLE_ROWS || area.columns < 3 * LABEL_COLUMNS) {
        return 0;
    }
    if (pt_count(action->strips) > 0) {
        return 1 + pt_min(tracks_above(action->strips, -1), pt_min(MAX_TRACKS, area.rows / 4));
    }
    return pt_panel_is_shown(panel->context, &pt_dope_sheet_panel) ? 0 : 1 + contact_rows(panel, area);
}

/* The timeline always shows the whole shot. */
static pt_time_axis axis_of(const pt_panel *panel)
{
    const timeline_state *state = panel->state;
    const pt_editor *editor = panel->context->editor;
    if (state->drags_contact) {
        return state->drag.axis;
    }
    return (pt_time_axis){pt_editor_frame_grid(editor), pt_time_view_whole(editor), panel->area.column + 1,
                          panel->area.columns - LABEL_COLUMNS - 1};
}

/* The column of a time, or of the nearer end of the axis. */
static int column_of(const pt_time_axis *axis, float time)
{
    return pt_clamp(pt_time_axis_column(axis, time), axis->column, axis->column + axis->columns - 1);
}

static void put(const pt_panel *panel, int column, int row, pt_cell_style style, const char *unicode,
                const char *ascii)
{
    pt_screen_put_text(panel->context->screen, (pt_area){column, row, 1, 1}, style,
                       panel->context->screen->ascii ? ascii : unicode);
}

/* The style of a column, with the play range behind it. */
static pt_cell_style in_play_range(const pt_panel *panel, const pt_time_axis *axis, int column,
                                   pt_cell_style style)
{
    pt_time_range range;
    const bool plays = pt_editor_play_range(panel->context->editor, &range) &&
                       column >= column_of(axis, range.first) && column <= column_of(axis, range.last);
    style.background = plays ? PLAY_RANGE : style.background;
    style.reverse = plays;
    return style;
}

static void draw_ruler(const pt_panel *panel, const pt_time_axis *axis, int row)
{
    const float length = axis->span.last;
    const int end = column_of(axis, pt_action_end(actions_of(panel), current_action(panel)));
    for (int column = axis->column; column < axis->column + axis->columns; column++) {
        put(panel, column, row, in_play_range(panel, axis, column, RULER), column <= end ? "─" : "·",
            column <= end ? "-" : ".");
    }
    for (int second = 0; length * 4 < (float)axis->columns && (float)second <= length; second++) {
        const int column = column_of(axis, (float)second);
        put(panel, column, row, in_play_range(panel, axis, column, RULER), "┼", "+");
    }
    char label[32];
    snprintf(label, sizeof label, " %g s", (double)length);
    pt_screen_put_text(panel->context->screen, (pt_area){axis->column + axis->columns, row, LABEL_COLUMNS, 1},
                       RULER, label);
}

/* Moves the tracks of the action's curves to the front of the sheet's, which spoils its rows. */
static pt_index_run gather_curves(pt_sheet *sheet, const pt_action *action)
{
    int count = 0;
    for (int i = 0; i < sheet->track_count; i++) {
        if (sheet->tracks[i].kind == PT_TRACK_CURVE && sheet->tracks[i].action == action) {
            sheet->tracks[count++] = sheet->tracks[i];
        }
    }
    return (pt_index_run){0, count};
}

static void draw_keys(const pt_panel *panel, pt_sheet *sheet, const pt_time_axis *axis, int row)
{
    const float time = panel->context->editor->time;
    const pt_index_run tracks = gather_curves(sheet, current_action(panel));
    const pt_key_cell *cells = pt_key_cells(sheet, tracks, axis);
    int count = 0;
    for (int i = 0; cells && i < axis->columns; i++) {
        count += cells[i].has_keys;
    }
    for (int i = 0; cells && i < axis->columns; i++) {
        if (cells[i].has_keys) {
            put(panel, axis->column + i, row, in_play_range(panel, axis, axis->column + i, KEY),
                count > axis->columns / 2 ? "•" : "◆", "o");
        }
    }
    const bool on_key = pt_sheet_has_key(sheet, tracks, (pt_time_range){time, time}, false);
    put(panel, column_of(axis, time), row, PLAYHEAD, on_key ? "◆" : "│", on_key ? "o" : "|");
}

/* The sheet's row that heads the current action's contacts, or -1. */
static int find_contacts(const pt_panel *panel, const pt_sheet *sheet)
{
    for (int row = 0; row < sheet->row_count; row++) {
        if (pt_sheet_row_is(&sheet->rows[row], "contact") &&
            sheet->tracks[sheet->rows[row].tracks.first].action == current_action(panel)) {
            return sheet->rows[row].parent;
        }
    }
    return -1;
}

/* Each joint has a line, and the last line also has the joints that are left over. */
static void draw_contacts(const pt_panel *panel, pt_sheet *sheet, const pt_time_axis *axis)
{
    const int heading = find_contacts(panel, sheet);
    const int lines = panel->area.rows - 1;
    for (int line = 0; heading >= 0 && line < lines; line++) {
        const pt_index_run all = sheet->rows[heading].tracks;
        const pt_index_run tracks = {all.first + line, line == lines - 1 ? all.end : all.first + line + 1};
        pt_key_row_draw(panel, sheet, axis,
                        &(pt_key_row){tracks, panel->area.row + line, RULER.background, true});
    }
}

static void draw_strip(const pt_panel *panel, const pt_time_axis *axis, const pt_strip *strip, int number,
                       int row)
{
    const bool holds = strip->holds || pt_curves_end(pt_strip_curves(actions_of(panel), strip)) == 0;
    const int first = column_of(axis, strip->start);
    const int last = column_of(axis, holds ? axis->span.last : pt_strip_end(actions_of(panel), strip));
    const pt_area bar = {first, row, last - first + 1, 1};
    const pt_cell_style style =
        number == pt_editor_selected_strip(panel->context->editor) + 1 ? PT_THEME_SELECTED : STRIP;
    const int rising = pt_min(column_of(axis, strip->start + strip->blend_in) - first, bar.columns / 3);
    const int falling =
        holds ? 0
              : pt_min(last - column_of(axis, pt_strip_end(actions_of(panel), strip) - strip->blend_out),
                       bar.columns / 3);
    char label[128];
    snprintf(label, sizeof label, "%d %s%s", number, strip->additive ? "+" : "", strip->action);
    pt_screen_fill(panel->context->screen, bar, style);
    for (int i = 0; i < pt_max(rising, falling); i++) {
        const char *left = i < rising ? "/" : " ";
        const char *right = i < falling ? "\\" : " ";
        put(panel, first + i, row, style, left, left);
        put(panel, last - i, row, style, right, right);
    }
    pt_screen_put_text(panel->context->screen, (pt_area){first + rising, row, bar.columns - rising, 1}, style,
                       label);
}

/* The highest track is on top. If not all tracks fit, the selected strip's track is kept in view. */
static void draw_strips(const pt_panel *panel, const pt_time_axis *axis, const pt_strip *strips, pt_area area)
{
    const int selected = tracks_above(strips, strips[pt_editor_selected_strip(panel->context->editor)].track);
    const int top = pt_max(selected + 1 - area.rows, 0);
    for (int row = area.row; row < area.row + area.rows; row++) {
        put(panel, column_of(axis, panel->context->editor->time), row, RULER, "│", "|");
    }
    for (int i = 0; i < pt_count(strips); i++) {
        const int row = tracks_above(strips, strips[i].track) - top;
        if (row >= 0 && row < area.rows) {
            draw_strip(panel, axis, &strips[i], i + 1, area.row + row);
        }
    }
}

static void draw(pt_panel *panel)
{
    const pt_area area = panel->area;
    const pt_action *action = current_action(panel);
    const pt_time_axis axis = axis_of(panel);
    pt_screen_fill(panel->context->screen, area, RULER);
    if (pt_count(action->strips) > 0) {
        draw_strips(panel, &axis, action->strips,
                    (pt_area){area.column, area.row, area.columns, area.rows - 1});
    }
    draw_ruler(panel, &axis, area.row + area.rows - 1);
    pt_sheet sheet;
    pt_error ignored;
    if (pt_editor_sheet(panel->context->editor, &sheet, &ignored) == PT_OK) {
        draw_contacts(panel, &sheet, &axis);
        draw_keys(panel, &sheet, &axis, area.row + area.rows - 1);
    }
    pt_sheet_release(&sheet);
}

/* Selects the contact, or the end of one, at a position in a line of the panel. False if there is none. */
static bool pick_contact(const pt_panel *panel, const pt_time_axis *axis, double x, int line)
{
    pt_sheet sheet;
    pt_error ignored;
    const int lines = panel->area.rows - 1;
    const int heading = pt_editor_sheet(panel->context->editor, &sheet, &ignored) == PT_OK
                            ? find_contacts(panel, &sheet)
                            : -1;
    bool found = false;
    if (heading >= 0 && line < lines) {
        const int first = heading + 1 + line;
        const int end =
            line == lines - 1 ? sheet.rows[heading].end : pt_min(first + 1, sheet.rows[heading].end);
        pt_key_hit hit;
        for (int row = end - 1; !found && row >= first; row--) {
            found = pt_key_hit_find(&sheet, row, axis, x, &hit);
        }
        if (found) {
            pt_key_hit_select(panel, &sheet, &hit, PT_SELECT_SET);
        }
    }
    pt_sheet_release(&sheet);
    return found;
}

/* A drag moves a contact, or one of its ends. Anywhere else it moves the playhead. */
static bool use_mouse(pt_panel *panel, pt_panel_mouse mouse)
{
    timeline_state *state = panel->state;
    const bool is_press = mouse.event->action == PT_MOUSE_PRESS;
    if (!current_action(panel) || panel->area.rows == 0 ||
        (is_press && mouse.event->button != PT_MOUSE_LEFT)) {
        return false;
    }
    const double x = panel->area.column + (double)mouse.x;
    state->drags_contact &= !is_press;
    const pt_time_axis axis = axis_of(panel);
    if (is_press) {
        state->drag = (pt_key_drag){.axis = axis, .press_x = x};
        state->drags_contact = pick_contact(panel, &axis, x, (int)mouse.y);
    }
    if (state->drags_contact) {
        pt_key_drag_to(&state->drag, panel, x);
    } else {
        pt_time_axis_scrub(&axis, panel, x);
    }
    return true;
}

static void end_drag(pt_panel *panel)
{
    timeline_state *state = panel->state;
    if (state->drags_contact) {
        pt_runner_run(panel->context->runner, "sheet deselect");
    }
    state->drags_contact = false;
}

static const pt_strip *selected_strip(const pt_editor *editor)
{
    const int strip = pt_editor_selected_strip(editor);
    return strip < 0 ? NULL : &pt_editor_action(editor)->strips[strip];
}

/* Runs `strip VERB` in a mix, else `key VERB`. The inner command makes its own undo step. */
static pt_status run_on_strip_or_key(const pt_call *call, const char *verb, const char *rest)
{
    char line[64];
    snprintf(line, sizeof line, "%s %s %s", selected_strip(call->editor) ? "strip" : "key", verb, rest);
    call->undo->manages_history = true;
    return pt_command_run(call->table, call->editor, line, call->error);
}

static pt_status timeline(const pt_call *call)
{
    int choice = 0;
    if (pt_call_choice_argument(call, 0, "earlier|later|delete", &choice) != PT_OK) {
        return call->error->status;
    }
    return choice == 2 ? run_on_strip_or_key(call, "delete", "")
                       : run_on_strip_or_key(call, "move", choice == 0 ? "-step" : "step");
}

static pt_status type_strip(const pt_call *call)
{
    pt_panel *panel = call->context;
    const pt_strip *strip = selected_strip(call->editor);
    char line[256] = "strip add ";
    if (strip) {
        snprintf(line, sizeof line, "strip set start=%g speed=%g repeat=%g in=%g out=%g influence=%g ",
                 (double)strip->start, (double)strip->speed, (double)strip->repeat, (double)strip->blend_in,
                 (double)strip->blend_out, (double)strip->influence);
    }
    pt_prompt_open(panel->context->prompt, call->editor, line);
    return PT_OK;
}

static pt_status zoom(const pt_call *call)
{
    const pt_panel *panel = call->context;
    double factor = 1;
    if (pt_call_number(call, pt_call_text(call, 0), &factor) != PT_OK) {
        return call->error->status;
    }
    if (factor < 1e-6) {
        return pt_call_fail(call, "a zoom factor is above 0");
    }
    pt_time_view_zoom(&panel->context->time_view, call->editor, factor, call->editor->time);
    return PT_OK;
}

static pt_status scroll_view(const pt_call *call)
{
    const pt_panel *panel = call->context;
    double pages = 0;
    if (pt_call_number(call, pt_call_text(call, 0), &pages) != PT_OK) {
        return call->error->status;
    }
    pt_time_view_scroll(&panel->context->time_view, call->editor, pages);
    return PT_OK;
}

static pt_status show(const pt_call *call)
{
    const pt_panel *panel = call->context;
    pt_time_range span = pt_time_view_whole(call->editor);
    if (call->count > 0 && pt_call_time_range(call, 0, &span) != PT_OK) {
        return call->error->status;
    }
    pt_time_view_show(&panel->context->time_view, call->editor, span);
    return PT_OK;
}

static const pt_command COMMANDS[] = {
    {"timeline zoom", "FACTOR", "Zoom the dope sheet and the curve editor in time, about the playhead.",
     zoom},
    {"timeline scroll", "PAGES", "Scroll the dope sheet and the curve editor in time. Negative is earlier.",
     scroll_view},
    {"timeline show", "[FROM:TO]",
     "Show a range of time in the dope sheet and the curve editor, or the whole action.", show},
    {"timeline", "earlier|later|delete",
     "Move the current key by one frame, or delete it. In a mix, this acts on the selected strip.", timeline},
    {"type strip", "", "Edit the selected strip, or add a strip.", type_strip},
    {0},
};

const pt_panel_type pt_timeline_panel = {
    .name = "timeline",
    .side = PT_PANEL_BOTTOM,
    .size = size,
    .state_size = sizeof(timeline_state),
    .draw = draw,
    .mouse = use_mouse,
    .end_drag = end_drag,
    .toggle_summary = "Show or hide the timeline.",
    .commands = COMMANDS,
    .help_section = PT_PANEL_HELP_PLAYBACK,
};
