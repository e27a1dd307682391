#include "tui/panels/time_axis.h"

#include "editor/keys/play_range.h"
#include "editor/seeking.h"

static const pt_cell_style RULER = {{168, 168, 168, 255}, {48, 48, 48, 255}, false, false};
static const pt_cell_style PLAY_RANGE = {{230, 230, 230, 255}, {0, 95, 95, 255}, false, true};
static const pt_cell_style PLAYHEAD = {{255, 255, 255, 255}, {215, 60, 60, 255}, true, true};

pt_time_axis pt_time_axis_of_view(const pt_panel *panel, pt_area area)
{
    pt_panel_context *context = panel->context;
    return (pt_time_axis){pt_editor_frame_grid(context->editor),
                          pt_time_view_update(&context->time_view, context->editor), area.column,
                          pt_max(area.columns, 2)};
}

static double seconds_per_column(const pt_time_axis *axis)
{
    return ((double)axis->span.last - (double)axis->span.first) / (axis->columns - 1);
}

double pt_time_axis_x(const pt_time_axis *axis, double time)
{
    return axis->column + 0.5 + (time - (double)axis->span.first) / seconds_per_column(axis);
}

double pt_time_axis_time(const pt_time_axis *axis, double x)
{
    return (double)axis->span.first + (x - axis->column - 0.5) * seconds_per_column(axis);
}

int pt_time_axis_column(const pt_time_axis *axis, float time)
{
    const double x = pt_time_axis_x(axis, (double)time);
    return (int)floor(fmin(fmax(x, axis->column - 1), axis->column + axis->columns));
}

double pt_time_axis_frame(const pt_time_axis *axis, double x)
{
    return fmax(floor(pt_frame_at(axis->grid, pt_time_axis_time(axis, x)) + 0.5), 0);
}

double pt_time_axis_label_step(const pt_time_axis *axis)
{
    char widest[32];
    const int digits = snprintf(widest, sizeof widest, "%.0f", (double)axis->span.last * axis->grid.rate);
    const double least = (digits + 3) * seconds_per_column(axis) * axis->grid.rate;
    double power = 1;
    while (5 * power < least) {
        power *= 10;
    }
    if (power >= least) {
        return power;
    }
    return 2 * power >= least ? 2 * power : 5 * power;
}

/* Each character takes the style of its column, so that the play range shows through. */
static void put_on_ruler(const pt_time_axis *axis, const pt_panel *panel, pt_area at, const char *text)
{
    pt_time_range range;
    const bool has_range = pt_editor_play_range(panel->context->editor, &range);
    const int first = pt_time_axis_column(axis, range.first);
    const int last = pt_time_axis_column(axis, range.last);
    for (int i = 0; i < at.columns; i++) {
        const bool plays = has_range && at.column + i >= first && at.column + i <= last;
        const char character[] = {text ? text[i] : ' ', 0};
        pt_screen_put_text(panel->context->screen, (pt_area){at.column + i, at.row, 1, 1},
                           plays ? PLAY_RANGE : RULER, character);
    }
}

/* The playhead's number starts at its column, or ends there at the right edge. Returns the number's area. */
static pt_area draw_playhead(const pt_time_axis *axis, const pt_panel *panel, int row)
{
    const float time = panel->context->editor->time;
    const int column = pt_time_axis_column(axis, time);
    if (column < axis->column || column >= axis->column + axis->columns) {
        return (pt_area){-2, row, 0, 1};
    }
    const double frame = pt_frame_at(axis->grid, (double)time);
    const bool is_whole = panel->context->playback->playing || frame == floor(frame);
    char label[32];
    const int width = snprintf(label, sizeof label, "%.*f", is_whole ? 0 : 1, frame);
    const bool fits = column + width <= axis->column + axis->columns;
    const pt_area at = {fits ? column : pt_max(column + 1 - width, axis->column), row,
                        pt_min(width, axis->columns), 1};
    pt_screen_put_text(panel->context->screen, at, PLAYHEAD, label);
    return at;
}

void pt_time_axis_draw_ruler(const pt_time_axis *axis, const pt_panel *panel, int row)
{
    put_on_ruler(axis, panel, (pt_area){axis->column, row, axis->columns, 1}, NULL);
    const pt_area playhead = draw_playhead(axis, panel, row);
    const double step = pt_time_axis_label_step(axis);
    const double first = fmax(floor(pt_frame_at(axis->grid, (double)axis->span.first) / step), 0) * step;
    for (int i = 0; i < axis->columns; i++) {
        const double frame = first + i * step;
        const int column = pt_time_axis_column(axis, (float)pt_frame_time(axis->grid, frame));
        char label[32];
        const int width = snprintf(label, sizeof label, "%.0f", frame);
        const bool is_clear = column + width < playhead.column || column > playhead.column + playhead.columns;
        if (is_clear && column >= axis->column && column + width <= axis->column + axis->columns) {
            put_on_ruler(axis, panel, (pt_area){column, row, width, 1}, label);
        }
    }
}

void pt_time_axis_scrub(const pt_time_axis *axis, const pt_panel *panel, double x)
{
    const double within = fmin(fmax(x, axis->column + 0.5), axis->column + axis->columns - 0.5);
    char line[64];
    snprintf(line, sizeof line, "time %.0ff", pt_time_axis_frame(axis, within));
    pt_runner_run(panel->context->runner, line);
}

bool pt_time_axis_press_key(const pt_panel *panel, pt_key key)
{
    static const struct {
        pt_key key;
        const char *line;
    } KEYS[] = {
        {'+', "timeline zoom 2"},
        {'=', "timeline zoom 2"},
        {'-', "timeline zoom 0.5"},
        {'0', "timeline show"},
        {'H', "timeline scroll -0.5"},
        {'L', "timeline scroll 0.5"},
        {'{', "play from"},
        {'}', "play to"},
    };
    for (int i = 0; i < PT_COUNT_OF(KEYS); i++) {
        if (KEYS[i].key == key) {
            pt_runner_run(panel->context->runner, KEYS[i].line);
            return true;
        }
    }
    return false;
}

bool pt_time_axis_turn_wheel(const pt_time_axis *axis, const pt_panel *panel, pt_panel_mouse mouse)
{
    const pt_mouse_button button = mouse.event->button;
    if (button < PT_MOUSE_WHEEL_UP) {
        return false;
    }
    pt_panel_context *context = panel->context;
    const bool is_back = button == PT_MOUSE_WHEEL_UP || button == PT_MOUSE_WHEEL_LEFT;
    if (button >= PT_MOUSE_WHEEL_LEFT || mouse.event->modifiers != 0) {
        pt_time_view_scroll(&context->time_view, context->editor, is_back ? -0.2 : 0.2);
    } else {
        const double pointer = pt_time_axis_time(axis, panel->area.column + (double)mouse.x);
        pt_time_view_zoom(&context->time_view, context->editor, is_back ? 1.5 : 1 / 1.5, (float)pointer);
    }
    return true;
}
