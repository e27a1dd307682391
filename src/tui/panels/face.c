/* The face panel: a slider for each morph and expression of the active object, with a search. */
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"
#include "editor/view/free_view.h"
#include "tui/panels/face_rows.h"
#include "tui/panels/table.h"
#include "tui/screen/theme.h"

enum { MIN_COLUMNS = 26, NARROW_COLUMNS = 34, MAX_COLUMNS = 46, MIN_ROWS = 4, WHEEL_ROWS = 3 };

static const double STEPS[] = {0.01, 0.05, 0.1, 0.25, 0.5};

typedef struct face_state {
    pt_face_filter filter;
    bool is_searching; /* text keys go to the filter */
    int channel;       /* under the cursor; if the filter hides it, the nearest row stands in */
    int top;           /* the first row on the screen */
    int step;          /* an index of STEPS */
    bool drag_has_undo_step;
} face_state;

static const face_state INITIAL_STATE = {.step = 2};

static int size(const pt_panel *panel, pt_area available)
{
    (void)available;
    return pt_clamp(panel->context->screen_columns / 4, NARROW_COLUMNS, MAX_COLUMNS);
}

static pt_face_rows list_rows(const pt_panel *panel)
{
    const face_state *state = panel->state;
    return pt_face_rows_list(panel->context->editor, &state->filter);
}

/* The first row of the panel is its heading. */
static int list_height(const pt_panel *panel)
{
    return pt_max(panel->area.rows - 1, 1);
}

static void draw_heading(const pt_panel *panel, const pt_face_rows *rows, int cursor)
{
    const face_state *state = panel->state;
    const pt_screen *screen = panel->context->screen;
    const bool is_expression =
        cursor >= 0 && rows->channels[rows->shown[cursor]].path.property == PT_EXPRESSION;
    char text[128];
    snprintf(text, sizeof text, " %s %d/%d%s ", is_expression ? "Expression" : "Morph", cursor + 1,
             rows->count, state->filter.only_in_use ? " in use" : "");
    const pt_area rest = pt_screen_put_text(screen, panel->area, PT_THEME_BAR_WARNING,
                                            pt_count(rows->channels) > 0 ? text : " Face ");
    const bool is_typing = state->is_searching && pt_panel_has_focus(panel);
    if (is_typing || *state->filter.text) {
        snprintf(text, sizeof text, "/%s%s", state->filter.text, is_typing ? "_" : "");
        pt_screen_put_text(screen, rest, is_typing ? PT_THEME_MODE : PT_THEME_BAR_HEADING, text);
    }
}

static void draw(pt_panel *panel)
{
    face_state *state = panel->state;
    const pt_screen *screen = panel->context->screen;
    pt_face_rows rows = list_rows(panel);
    const int cursor = pt_face_rows_nearest(&rows, state->channel);
    const int height = list_height(panel);
    const int margin = pt_min(2, (height - 1) / 2);
    const int top = pt_clamp(state->top, cursor + margin + 1 - height, cursor - margin);
    state->top = pt_clamp(top, 0, pt_max(rows.count - height, 0));
    state->is_searching &= pt_panel_has_focus(panel);
    pt_screen_fill(screen, panel->area, PT_THEME_BAR);
    draw_heading(panel, &rows, cursor);
    for (int row = state->top; row < pt_min(rows.count, state->top + height); row++) {
        pt_face_row_draw(screen, pt_area_row(panel->area, 1 + row - state->top), panel->context->editor,
                         &rows.channels[rows.shown[row]], row == cursor && pt_panel_has_focus(panel));
    }
    if (rows.count == 0) {
        pt_screen_put_text(screen, pt_area_row(panel->area, 1), PT_THEME_BAR,
                           pt_count(rows.channels) > 0 ? " Nothing matches" : " The object has no morphs");
    }
    pt_face_rows_release(&rows);
}

/* Writes a command for a channel, such as `key morph "smile"`. */
static void start_line(pt_buffer *line, const char *before, const pt_face_channel *channel,
                       const char *between)
{
    pt_buffer_printf(line, "%s%s %s", before, pt_properties[channel->path.property].name, between);
    pt_word_write(line, channel->path.name);
}

/* A step stops at 0 and at 1, but brings a weight that was typed beyond them back by degrees. */
static double stepped(const face_state *state, float weight, int direction)
{
    const double old = (double)weight;
    return fmax(fmin(old + direction * STEPS[state->step], fmax(old, 1)), fmin(old, 0));
}

static int direction_of(pt_key key)
{
    if (key == 'q' || key == 'w' || key == 'e' || key == PT_KEY_RIGHT) {
        return 1;
    }
    return key == 'Q' || key == 'W' || key == 'E' || key == PT_KEY_LEFT ? -1 : 0;
}

/* `channel` is NULL if there are no rows. Its keys are still taken, or they would move the body. */
static bool edit(pt_panel *panel, const pt_face_channel *channel, pt_key key)
{
    const bool sets = direction_of(key) != 0 || key == '0' || key == '1';
    const bool is_used = sets || key == PT_KEY_ENTER || key == 'k' || key == PT_KEY_DELETE;
    if (!is_used || !channel) {
        return is_used;
    }
    pt_buffer line = {0};
    if (sets) {
        const double weight =
            direction_of(key) ? stepped(panel->state, channel->weight, direction_of(key)) : key - '0';
        start_line(&line, "", channel, "");
        pt_buffer_printf(&line, " %.4f", weight);
        pt_runner_run_for_key(panel->context->runner, key, pt_buffer_text(&line));
    } else if (key == PT_KEY_ENTER) {
        start_line(&line, "", channel, "");
        pt_buffer_append_text(&line, " ");
        pt_prompt_open(panel->context->prompt, panel->context->editor, pt_buffer_text(&line));
    } else {
        start_line(&line, key == 'k' ? "key " : "key clear ", channel, key == 'k' ? "" : "of=");
        pt_runner_run_for_key(panel->context->runner, key, pt_buffer_text(&line));
    }
    pt_buffer_release(&line);
    return true;
}

static bool move_cursor(pt_panel *panel, const pt_face_rows *rows, pt_key key)
{
    face_state *state = panel->state;
    int row = pt_face_rows_nearest(rows, state->channel);
    if (key == PT_KEY_UP || key == (PT_KEY_SHIFT | PT_KEY_TAB)) {
        row = row > 0 ? row - 1 : rows->count - 1;
    } else if (key == PT_KEY_DOWN || key == PT_KEY_TAB) {
        row = row + 1 < rows->count ? row + 1 : 0;
    } else if (key == PT_KEY_PAGE_UP || key == PT_KEY_PAGE_DOWN) {
        row += key == PT_KEY_PAGE_UP ? -list_height(panel) : list_height(panel);
    } else if (key == PT_KEY_HOME || key == PT_KEY_END) {
        row = key == PT_KEY_HOME ? 0 : rows->count - 1;
    } else {
        return false;
    }
    if (rows->count > 0) {
        state->channel = rows->shown[pt_clamp(row, 0, rows->count - 1)];
    }
    pt_runner_release_key(panel->context->runner);
    return true;
}

/* The cursor goes to the first match as the text changes. */
static bool type_in_search(face_state *state, pt_key key)
{
    char *text = state->filter.text;
    size_t length = strlen(text);
    if (key == PT_KEY_ENTER || (key == PT_KEY_BACKSPACE && length == 0)) {
        state->is_searching = false;
        return true;
    }
    if (key == PT_KEY_BACKSPACE) {
        do {
            length--;
        } while (length > 0 && pt_utf8_is_continuation(text[length]));
        text[length] = 0;
    } else if (pt_key_is_text(key)) {
        if (length + PT_UTF8_MAX < sizeof state->filter.text) {
            text[length + (size_t)pt_utf8_encode((uint32_t)key, text + length)] = 0;
        }
    } else {
        return false;
    }
    state->channel = 0;
    return true;
}

/* The keys that change how the panel shows and steps. */
static bool adjust(pt_panel *panel, pt_key key)
{
    face_state *state = panel->state;
    if (key == '/' || (key == PT_KEY_ESCAPE && (state->is_searching || *state->filter.text))) {
        state->is_searching = key == '/';
        *state->filter.text = 0;
    } else if (key == 'm') {
        state->filter.only_in_use ^= true;
    } else if (key == '[' || key == ']') {
        state->step = pt_clamp(state->step + (key == ']' ? 1 : -1), 0, PT_COUNT_OF(STEPS) - 1);
        pt_message_show(panel->context->runner->message, "The sliders' step is %g", STEPS[state->step]);
    } else if (key == 'c' || key == 'R') {
        pt_runner_run(panel->context->runner, key == 'c' ? "toggle close-up" : "reset face");
    } else {
        return false;
    }
    pt_runner_release_key(panel->context->runner);
    return true;
}

static bool press_key(pt_panel *panel, pt_key key)
{
    face_state *state = panel->state;
    if (state->is_searching && type_in_search(state, key)) {
        pt_runner_release_key(panel->context->runner);
        return true;
    }
    pt_face_rows rows = list_rows(panel);
    const int cursor = pt_face_rows_nearest(&rows, state->channel);
    state->channel = cursor < 0 ? state->channel : rows.shown[cursor];
    const bool is_used = move_cursor(panel, &rows, key) ||
                         edit(panel, cursor < 0 ? NULL : &rows.channels[state->channel], key) ||
                         adjust(panel, key);
    pt_face_rows_release(&rows);
    return is_used;
}

/* The middle of the slider's first cell is 0 and that of its last is 1, so a mouse that reports only cells
 * reaches both. */
static void drag_slider(pt_panel *panel, const pt_face_channel *channel, float x)
{
    face_state *state = panel->state;
    const pt_area slider = pt_face_row_slider(panel->area);
    const float along =
        (x - (float)(slider.column - panel->area.column) - 0.5F) / (float)(slider.columns - 1);
    pt_buffer line = {0};
    start_line(&line, "", channel, "");
    pt_buffer_printf(&line, " %.2f", (double)pt_clampf(along, 0, 1));
    pt_runner_run_in_gesture(panel->context->runner, pt_buffer_text(&line), &state->drag_has_undo_step);
    pt_buffer_release(&line);
}

/* Returns true for a press on a slider. */
static bool click(pt_panel *panel, const pt_face_rows *rows, pt_panel_mouse mouse)
{
    face_state *state = panel->state;
    const pt_area slider = pt_face_row_slider(panel->area);
    const int row = state->top + (int)mouse.y - 1;
    state->is_searching = mouse.y < 1;
    if (state->is_searching || row >= rows->count) {
        return false;
    }
    state->channel = rows->shown[row];
    state->drag_has_undo_step = false;
    return mouse.event->button == PT_MOUSE_LEFT &&
           pt_area_contains(slider, panel->area.column + (int)mouse.x, slider.row);
}

static void scroll(pt_panel *panel, const pt_face_rows *rows, int distance)
{
    face_state *state = panel->state;
    state->top += distance;
    if (rows->count > 0) {
        state->channel =
            rows->shown[pt_clamp(pt_face_rows_nearest(rows, state->channel) + distance, 0, rows->count - 1)];
    }
}

static bool use_mouse(pt_panel *panel, pt_panel_mouse mouse)
{
    const face_state *state = panel->state;
    const pt_mouse_button button = mouse.event->button;
    pt_face_rows rows = list_rows(panel);
    bool drags = false;
    pt_panel_take_focus(panel);
    if (button == PT_MOUSE_WHEEL_UP || button == PT_MOUSE_WHEEL_DOWN) {
        scroll(panel, &rows, button == PT_MOUSE_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
    } else {
        drags = mouse.event->action != PT_MOUSE_PRESS || click(panel, &rows, mouse);
    }
    if (drags && state->channel < pt_count(rows.channels)) {
        drag_slider(panel, &rows.channels[state->channel], mouse.x);
    }
    pt_face_rows_release(&rows);
    return drags;
}

static pt_status toggle_close_up(const pt_call *call)
{
    const pt_panel *panel = call->context;
    pt_close_up *close_up = &panel->context->canvas->viewport->close_up;
    if (panel->is_hidden) {
        return pt_call_fail(call, "the close-up needs the face sliders; `toggle face` opens them");
    }
    *close_up = (pt_close_up){!close_up->is_on, pt_editor_view(call->editor)};
    return PT_OK;
}

static const pt_command COMMANDS[] = {
    {"toggle close-up", "",
     "While the face sliders are open, look at the face from close by, or go back. No render changes.",
     toggle_close_up},
    {0},
};

static const pt_panel_key KEYS[] = {
    {"q Q", "weight", "Raise or lower the weight by a step. So do w, e, Right and Left."},
    {"/", "search", "Show only the names that contain what you type. Esc shows all again."},
    {"k", "key", "Key this morph or expression alone. `a` keys every edit."},
    {"c", "close-up", "Look at the face from close by, or go back."},
    {"0 1", "set", "Set the weight to 0 or to 1."},
    {"Up Down", "choose",
     "Go to the previous or the next slider. So do Tab, PageUp, PageDown, Home and End."},
    {"m", "in use", "Show only the sliders that have a weight, keys or an edit, or all again."},
    {"[ ]", "step", "Make the step smaller or larger."},
    {"Enter", "type", "Type the weight. A morph's may be below 0 or above 1."},
    {"R", NULL, "Reset the face, and leave the body as it is."},
    {"Delete", NULL, "Remove all of this slider's keys from the action."},
    {0},
};

static const pt_panel_key SEARCH_KEYS[] = {
    {"Enter", "done", "Keep the search, and go back to the sliders' keys."},
    {"Up Down", "choose", "Go to the previous or the next slider."},
    {"Left Right", "weight", "Lower or raise the weight by a step."},
    {"Esc", "cancel", "Show all the sliders again."},
    {0},
};

static const pt_panel_key *current_keys(const pt_panel *panel)
{
    const face_state *state = panel->state;
    return state->is_searching ? SEARCH_KEYS : NULL;
}

static const pt_key COUNTED_KEYS[] = {'q',         'w',          'e',       'Q',         'W',        'E',
                                      PT_KEY_LEFT, PT_KEY_RIGHT, PT_KEY_UP, PT_KEY_DOWN, PT_KEY_NONE};

const pt_panel_type pt_face_panel = {
    .name = "face",
    .title = "face sliders",
    .side = PT_PANEL_RIGHT,
    .size = size,
    .min_columns = MIN_COLUMNS,
    .min_rows = MIN_ROWS,
    .state_size = sizeof(face_state),
    .initial_state = &INITIAL_STATE,
    .draw = draw,
    .key = press_key,
    .mouse = use_mouse,
    .starts_hidden = true,
    .toggle_moves_focus = true,
    .toggle_summary = "Open or close the face sliders: one for each morph and expression, with a search.",
    .commands = COMMANDS,
    .keys = KEYS,
    .counted_keys = COUNTED_KEYS,
    .current_keys = current_keys,
    .no_room_advice = "`morph` sets a weight",
};
