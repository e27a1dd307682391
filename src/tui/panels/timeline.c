/* The timeline: the current action's keys or its tracks of strips, and the playhead. */
#include "tui/screen/theme.h"
#include "tui/state.h"

enum { MOST_TRACKS = 5, LEAST_ROWS = 14, LABEL_COLUMNS = 8 };

static const pt_text_style RULE = {{110, 110, 110, 255}, {28, 28, 28, 255}, false, false};
static const pt_text_style KEY = {{255, 215, 0, 255}, {28, 28, 28, 255}, true, false};
static const pt_text_style STRIP = {{230, 230, 230, 255}, {0, 95, 135, 255}, false, true};
static const pt_text_style PLAYHEAD = {{255, 255, 255, 255}, {215, 60, 60, 255}, true, true};

static const pt_action *current_action(const pt_poser *poser)
{
    return pt_editor_action(poser->editor);
}

/* How many tracks with strips lie above this one. */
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

int pt_poser_timeline_rows(const pt_poser *poser, pt_area area)
{
    const pt_action *action = current_action(poser);
    if (!action || poser->panels.hides_timeline || area.rows < LEAST_ROWS ||
        area.columns < 3 * LABEL_COLUMNS) {
        return 0;
    }
    return 1 + pt_min(tracks_above(action->strips, -1), pt_min(MOST_TRACKS, area.rows / 4));
}

/* Whole seconds, so that the scale does not shift with every key. */
static float shown_length(const pt_poser *poser)
{
    return pt_maxf(
        ceilf(pt_maxf(pt_action_end(current_action(poser)), poser->editor->time) - PT_KEY_TOLERANCE), 1);
}

static int last_step(const pt_poser *poser)
{
    return poser->panels.timeline.columns - LABEL_COLUMNS - 2;
}

static int column_of(const pt_poser *poser, float time)
{
    return poser->panels.timeline.column + 1 +
           (int)(pt_clampf(time / shown_length(poser), 0, 1) * (float)last_step(poser) + 0.5F);
}

float pt_poser_timeline_time(const pt_poser *poser, float x)
{
    if (!current_action(poser)) {
        return 0;
    }
    const float share = (x - 1.5F - (float)poser->panels.timeline.column) / (float)last_step(poser);
    const float time = pt_clampf(share, 0, 1) * shown_length(poser);
    const double fps = poser->editor->settings.fps;
    return (float)(floor((double)time * fps + 0.5) / fps);
}

static void put(const pt_poser *poser, int column, int row, pt_text_style style, const char *unicode,
                const char *ascii)
{
    pt_screen_put_text(&poser->screen, (pt_area){column, row, 1, 1}, style,
                       poser->screen.ascii ? ascii : unicode);
}

static void draw_keys(pt_poser *poser, const pt_action *action, int row)
{
    const float length = shown_length(poser);
    const int end = column_of(poser, pt_action_end(action));
    for (int column = column_of(poser, 0); column <= column_of(poser, length); column++) {
        put(poser, column, row, RULE, column <= end ? "─" : "·", column <= end ? "-" : ".");
    }
    for (int second = 0; length * 4 < (float)last_step(poser) && (float)second <= length; second++) {
        put(poser, column_of(poser, (float)second), row, RULE, "┼", "+");
    }
    int count = 0;
    pt_arena_reset(&poser->editor->scratch);
    const float *times = pt_action_key_times(action, &poser->editor->scratch, &count);
    bool on_key = false;
    const float scale = (float)last_step(poser) / length;
    for (int key = 0; times && key < count; key++) {
        const int column = poser->panels.timeline.column + 1 + (int)(pt_maxf(times[key], 0) * scale + 0.5F);
        put(poser, column, row, KEY, count > last_step(poser) / 2 ? "•" : "◆", "o");
        on_key |= fabsf(times[key] - poser->editor->time) <= PT_KEY_TOLERANCE;
    }
    put(poser, column_of(poser, poser->editor->time), row, PLAYHEAD, on_key ? "◆" : "│", on_key ? "o" : "|");
    char label[32];
    snprintf(label, sizeof label, " %g s", (double)length);
    pt_screen_put_text(&poser->screen, (pt_area){column_of(poser, length) + 1, row, LABEL_COLUMNS, 1}, RULE,
                       label);
}

static void draw_strip(const pt_poser *poser, const pt_strip *strip, int number, int row)
{
    const bool holds = strip->holds || pt_curves_end(strip->curves) == 0;
    const int first = column_of(poser, strip->start);
    const int last = column_of(poser, holds ? shown_length(poser) : pt_strip_end(strip));
    const pt_area bar = {first, row, last - first + 1, 1};
    const pt_text_style style =
        number == pt_editor_selected_strip(poser->editor) + 1 ? PT_STYLE_SELECTED : STRIP;
    const int rising = pt_min(column_of(poser, strip->start + strip->blend_in) - first, bar.columns / 3);
    const int falling =
        holds ? 0 : pt_min(last - column_of(poser, pt_strip_end(strip) - strip->blend_out), bar.columns / 3);
    char label[128];
    snprintf(label, sizeof label, "%d %s%s", number, strip->additive ? "+" : "", strip->action);
    pt_screen_fill(&poser->screen, bar, style);
    for (int i = 0; i < pt_max(rising, falling); i++) {
        const char *left = i < rising ? "/" : " ";
        const char *right = i < falling ? "\\" : " ";
        put(poser, first + i, row, style, left, left);
        put(poser, last - i, row, style, right, right);
    }
    pt_screen_put_text(&poser->screen, (pt_area){first + rising, row, bar.columns - rising, 1}, style, label);
}

/* The highest track is on top. Of more than fit, those around the selected strip show. */
static void draw_strips(const pt_poser *poser, const pt_strip *strips, pt_area area)
{
    const int selected = tracks_above(strips, strips[pt_editor_selected_strip(poser->editor)].track);
    const int top = pt_max(selected + 1 - area.rows, 0);
    for (int row = area.row; row < area.row + area.rows; row++) {
        put(poser, column_of(poser, poser->editor->time), row, RULE, "│", "|");
    }
    for (int i = 0; i < pt_count(strips); i++) {
        const int row = tracks_above(strips, strips[i].track) - top;
        if (row >= 0 && row < area.rows) {
            draw_strip(poser, &strips[i], i + 1, area.row + row);
        }
    }
}

void pt_poser_draw_timeline(pt_poser *poser)
{
    const pt_area area = poser->panels.timeline;
    const pt_action *action = current_action(poser);
    if (area.rows == 0 || !action) {
        return;
    }
    pt_screen_fill(&poser->screen, area, RULE);
    if (pt_count(action->strips) > 0) {
        draw_strips(poser, action->strips, (pt_area){area.column, area.row, area.columns, area.rows - 1});
    }
    draw_keys(poser, action, area.row + area.rows - 1);
}
