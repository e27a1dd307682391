/* The timeline: the current action's keys or its tracks of strips, and the playhead. */
#include "commands/run.h"
#include "commands/time_arguments.h"
#include "tui/panels/table.h"
#include "tui/screen/theme.h"

enum { MAX_TRACKS = 5, MIN_AVAILABLE_ROWS = 14, LABEL_COLUMNS = 8 };

static const pt_text_style RULER = {{110, 110, 110, 255}, {28, 28, 28, 255}, false, false};
static const pt_text_style KEY = {{255, 215, 0, 255}, {28, 28, 28, 255}, true, false};
static const pt_text_style STRIP = {{230, 230, 230, 255}, {0, 95, 135, 255}, false, true};
static const pt_text_style PLAYHEAD = {{255, 255, 255, 255}, {215, 60, 60, 255}, true, true};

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

static int size(const pt_panel *panel, pt_area area)
{
    const pt_action *action = current_action(panel);
    if (!action || area.rows < MIN_AVAILABLE_ROWS || area.columns < 3 * LABEL_COLUMNS) {
        return 0;
    }
    return 1 + pt_min(tracks_above(action->strips, -1), pt_min(MAX_TRACKS, area.rows / 4));
}

/* Whole seconds, so that the scale does not shift with every key. */
static float shown_length(const pt_panel *panel)
{
    return pt_maxf(
        ceilf(pt_maxf(pt_action_end(actions_of(panel), current_action(panel)), panel->context->editor->time) -
              PT_KEY_TOLERANCE),
        1);
}

/* The number of columns from time 0 to the end of the ruler. */
static int ruler_columns(const pt_panel *panel)
{
    return panel->area.columns - LABEL_COLUMNS - 2;
}

static int column_of(const pt_panel *panel, float time)
{
    return panel->area.column + 1 +
           (int)(pt_clampf(time / shown_length(panel), 0, 1) * (float)ruler_columns(panel) + 0.5F);
}

/* The time of the frame nearest to a position, in cells from the panel's left. */
static float time_at(const pt_panel *panel, float x)
{
    if (!current_action(panel)) {
        return 0;
    }
    const float fraction = (x - 1.5F) / (float)ruler_columns(panel);
    const float time = pt_clampf(fraction, 0, 1) * shown_length(panel);
    const double fps = panel->context->editor->document->settings.fps;
    return (float)(floor((double)time * fps + 0.5) / fps);
}

static void put(const pt_panel *panel, int column, int row, pt_text_style style, const char *unicode,
                const char *ascii)
{
    pt_screen_put_text(panel->context->screen, (pt_area){column, row, 1, 1}, style,
                       panel->context->screen->ascii ? ascii : unicode);
}

static void draw_keys(pt_panel *panel, const pt_action *action, int row)
{
    const float length = shown_length(panel);
    const int end = column_of(panel, pt_action_end(actions_of(panel), action));
    for (int column = column_of(panel, 0); column <= column_of(panel, length); column++) {
        put(panel, column, row, RULER, column <= end ? "─" : "·", column <= end ? "-" : ".");
    }
    for (int second = 0; length * 4 < (float)ruler_columns(panel) && (float)second <= length; second++) {
        put(panel, column_of(panel, (float)second), row, RULER, "┼", "+");
    }
    int count = 0;
    pt_arena_reset(&panel->context->editor->scratch);
    const float *times = pt_action_key_times(action, &panel->context->editor->scratch, &count);
    bool on_key = false;
    const float scale = (float)ruler_columns(panel) / length;
    for (int key = 0; times && key < count; key++) {
        const int column = panel->area.column + 1 + (int)(pt_maxf(times[key], 0) * scale + 0.5F);
        put(panel, column, row, KEY, count > ruler_columns(panel) / 2 ? "•" : "◆", "o");
        on_key |= fabsf(times[key] - panel->context->editor->time) <= PT_KEY_TOLERANCE;
    }
    put(panel, column_of(panel, panel->context->editor->time), row, PLAYHEAD, on_key ? "◆" : "│",
        on_key ? "o" : "|");
    char label[32];
    snprintf(label, sizeof label, " %g s", (double)length);
    pt_screen_put_text(panel->context->screen, (pt_area){column_of(panel, length) + 1, row, LABEL_COLUMNS, 1},
                       RULER, label);
}

static void draw_strip(const pt_panel *panel, const pt_strip *strip, int number, int row)
{
    const bool holds = strip->holds || pt_curves_end(pt_strip_curves(actions_of(panel), strip)) == 0;
    const int first = column_of(panel, strip->start);
    const int last = column_of(panel, holds ? shown_length(panel) : pt_strip_end(actions_of(panel), strip));
    const pt_area bar = {first, row, last - first + 1, 1};
    const pt_text_style style =
        number == pt_editor_selected_strip(panel->context->editor) + 1 ? PT_THEME_SELECTED : STRIP;
    const int rising = pt_min(column_of(panel, strip->start + strip->blend_in) - first, bar.columns / 3);
    const int falling =
        holds ? 0
              : pt_min(last - column_of(panel, pt_strip_end(actions_of(panel), strip) - strip->blend_out),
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
static void draw_strips(const pt_panel *panel, const pt_strip *strips, pt_area area)
{
    const int selected = tracks_above(strips, strips[pt_editor_selected_strip(panel->context->editor)].track);
    const int top = pt_max(selected + 1 - area.rows, 0);
    for (int row = area.row; row < area.row + area.rows; row++) {
        put(panel, column_of(panel, panel->context->editor->time), row, RULER, "│", "|");
    }
    for (int i = 0; i < pt_count(strips); i++) {
        const int row = tracks_above(strips, strips[i].track) - top;
        if (row >= 0 && row < area.rows) {
            draw_strip(panel, &strips[i], i + 1, area.row + row);
        }
    }
}

static void draw(pt_panel *panel)
{
    const pt_area area = panel->area;
    const pt_action *action = current_action(panel);
    pt_screen_fill(panel->context->screen, area, RULER);
    if (pt_count(action->strips) > 0) {
        draw_strips(panel, action->strips, (pt_area){area.column, area.row, area.columns, area.rows - 1});
    }
    draw_keys(panel, action, area.row + area.rows - 1);
}

static bool scrub(pt_panel *panel, pt_panel_mouse mouse)
{
    if (mouse.event->action == PT_MOUSE_PRESS && mouse.event->button != PT_MOUSE_LEFT) {
        return false;
    }
    char line[64];
    snprintf(line, sizeof line, "time %.9g", (double)time_at(panel, mouse.x));
    pt_runner_run(panel->context->runner, line);
    return true;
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
    .draw = draw,
    .mouse = scrub,
    .toggle_summary = "Show or hide the timeline.",
    .commands = COMMANDS,
    .help_section = PT_PANEL_HELP_PLAYBACK,
};
