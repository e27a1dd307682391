/* The breakdown slider: a bar that is open while it has the focus. Each change keys the breakdown afresh, so
 * the viewport shows the result itself. */
#include "editor/keys/breakdown.h"
#include "tui/panels/table.h"
#include "tui/screen/theme.h"

/* In hundredths of the way from the previous key to the next. The bar shows this range; keys can go further.
 */
enum { BAR_FIRST = -50, BAR_LAST = 150, LABEL_COLUMNS = 16, SCOPE_COLUMNS = 18 };

typedef enum breakdown_scope { WHOLE_BODY, SELECTED_LIMBS, SELECTED_JOINTS, SCOPE_COUNT } breakdown_scope;

typedef struct slider_state {
    int percent, step;
    breakdown_scope scope;
    bool has_undo_step;
    const pt_document
        *result; /* owned: the document as the slider left it, which shows that its step is the last */
} slider_state;

static const slider_state INITIAL_STATE = {.step = 10};

static const pt_panel_key KEYS[] = {
    {"q Q", "slide", "Slide toward the next key or the previous. Left and Right do the same."},
    {"1-9", "tenths", "Go to 10% to 90% of the way. 0 is the previous key's pose, and End the next key's."},
    {"Tab", "joints",
     "Change the whole body, the selected joints with their descendants, or only those joints."},
    {"Enter", "keep", "Keep the breakdown."},
    {"Esc", "cancel", "Take the breakdown back."},
    {"[ ]", "step", "Change the step."},
    {0},
};

/* Esc does more here than leave the panel, so the hint line shows only the slider's own keys. */
static const pt_panel_key *current_keys(const pt_panel *panel)
{
    (void)panel;
    return KEYS;
}

static void release(pt_panel *panel)
{
    slider_state *state = panel->state;
    pt_block_release(state->result);
    state->result = NULL;
    state->has_undo_step = false;
}

static void take_back(pt_panel *panel)
{
    const slider_state *state = panel->state;
    if (state->has_undo_step && pt_document_same_content(state->result, panel->context->editor->document)) {
        pt_runner_run(panel->context->runner, "undo");
        pt_message_clear(panel->context->runner->message);
    }
    release(panel);
}

static void slide_to(pt_panel *panel, int percent)
{
    static const char *const OPTIONS[] = {"", " joints=selected", " only=selected"};
    slider_state *state = panel->state;
    pt_command_runner *runner = panel->context->runner;
    take_back(panel);
    state->percent =
        pt_clamp(percent, -100 * PT_MAX_BREAKDOWN_OVERSHOOT, 100 * (1 + PT_MAX_BREAKDOWN_OVERSHOOT));
    char line[64];
    snprintf(line, sizeof line, "breakdown %.2f%s", state->percent / 100.0, OPTIONS[state->scope]);
    pt_runner_run_in_gesture(runner, line, &state->has_undo_step);
    state->result = pt_block_retain(runner->editor->document);
    if (!runner->message->is_error) {
        pt_message_clear(runner->message);
    }
}

static void close_slider(pt_panel *panel)
{
    release(panel);
    panel->context->focused = NULL;
}

static int size(const pt_panel *panel, pt_area available)
{
    (void)available;
    return pt_panel_has_focus(panel);
}

static pt_area bar_of(const pt_panel *panel)
{
    const pt_area area = panel->area;
    return (pt_area){area.column + LABEL_COLUMNS, area.row,
                     pt_max(area.columns - LABEL_COLUMNS - SCOPE_COLUMNS, 2), 1};
}

static pt_area cell_of(pt_area bar, int percent)
{
    const int along = (pt_clamp(percent, BAR_FIRST, BAR_LAST) - BAR_FIRST) * (bar.columns - 1);
    return (pt_area){bar.column + (along + (BAR_LAST - BAR_FIRST) / 2) / (BAR_LAST - BAR_FIRST), bar.row, 1,
                     1};
}

static void draw(pt_panel *panel)
{
    static const char *const SCOPES[] = {" whole body", " selected limbs", " selected joints"};
    const slider_state *state = panel->state;
    const pt_screen *screen = panel->context->screen;
    const pt_area bar = bar_of(panel);
    const pt_area previous = cell_of(bar, 0);
    const pt_area next = cell_of(bar, 100);
    char label[32];
    snprintf(label, sizeof label, " breakdown %3d%%", state->percent);
    pt_screen_fill(screen, panel->area, PT_THEME_BAR);
    pt_screen_put_text(screen, panel->area, PT_THEME_BAR_HEADING, label);
    for (int column = bar.column; column < bar.column + bar.columns; column++) {
        const bool is_between = column > previous.column && column < next.column;
        const char *unicode = is_between ? "─" : "·";
        const char *ascii = is_between ? "-" : ".";
        pt_screen_put_text(screen, (pt_area){column, bar.row, 1, 1}, PT_THEME_BAR,
                           screen->ascii ? ascii : unicode);
    }
    pt_screen_put_text(screen, previous, PT_THEME_BAR_WARNING, screen->ascii ? "o" : "◆");
    pt_screen_put_text(screen, next, PT_THEME_BAR_WARNING, screen->ascii ? "o" : "◆");
    pt_screen_put_text(screen, cell_of(bar, state->percent), PT_THEME_SELECTED, screen->ascii ? "|" : "│");
    pt_screen_put_text(screen, (pt_area){bar.column + bar.columns, bar.row, SCOPE_COLUMNS, 1}, PT_THEME_BAR,
                       SCOPES[state->scope]);
}

static void change_step(pt_panel *panel, bool larger)
{
    static const int STEPS[] = {1, 2, 5, 10, 25};
    slider_state *state = panel->state;
    int index = 0;
    while (STEPS[index] < state->step) {
        index++;
    }
    state->step = STEPS[pt_clamp(index + (larger ? 1 : -1), 0, PT_COUNT_OF(STEPS) - 1)];
    pt_message_show(panel->context->runner->message, "The slider moves by %d%%", state->step);
}

static bool is_one_of(pt_key key, const char *characters)
{
    return key > 0 && key <= '~' && strchr(characters, key);
}

/* The camera's keys leave the slider open. Any other key keeps the breakdown, and then does what it always
 * does. */
static bool press_key(pt_panel *panel, pt_key key)
{
    slider_state *state = panel->state;
    if (key == PT_KEY_RIGHT || key == PT_KEY_LEFT || is_one_of(key, "qweQWE")) {
        slide_to(panel, state->percent +
                            (key == PT_KEY_RIGHT || is_one_of(key, "qwe") ? state->step : -state->step));
    } else if (is_one_of(key, "0123456789") || key == PT_KEY_END) {
        slide_to(panel, key == PT_KEY_END ? 100 : 10 * (key - '0'));
    } else if (key == PT_KEY_TAB) {
        state->scope = (state->scope + 1) % SCOPE_COUNT;
        slide_to(panel, state->percent);
    } else if (key == '[' || key == ']') {
        change_step(panel, key == ']');
    } else if (key == PT_KEY_UP || key == PT_KEY_DOWN || is_one_of(key, "hjklHJKL+=-?")) {
        return false;
    } else {
        if (key == PT_KEY_ESCAPE) {
            take_back(panel);
        }
        close_slider(panel);
        return key == PT_KEY_ESCAPE || key == PT_KEY_ENTER || key == (PT_KEY_CTRL | 'b');
    }
    return true;
}

static bool use_mouse(pt_panel *panel, pt_panel_mouse mouse)
{
    const slider_state *state = panel->state;
    const pt_area bar = bar_of(panel);
    const float fraction = (mouse.x - LABEL_COLUMNS - 0.5F) / (float)(bar.columns - 1);
    pt_panel_take_focus(panel);
    if (mouse.event->button == PT_MOUSE_WHEEL_UP || mouse.event->button == PT_MOUSE_WHEEL_DOWN) {
        slide_to(panel,
                 state->percent + (mouse.event->button == PT_MOUSE_WHEEL_UP ? state->step : -state->step));
        return false;
    }
    slide_to(panel, BAR_FIRST + (int)(pt_clampf(fraction, 0, 1) * (BAR_LAST - BAR_FIRST) + 0.5F));
    return true;
}

/* Starts from where the playhead is between the two keys. */
static pt_status open_slider(const pt_call *call)
{
    pt_panel *panel = call->context;
    slider_state *state = panel->state;
    const pt_action *action = pt_editor_action(call->editor);
    float fraction = 0;
    if (!action || !pt_action_fraction_between_keys(action, call->editor->time, &fraction)) {
        return pt_call_fail(call, "a breakdown needs a key before the playhead and one after it");
    }
    if (panel->context->playback->playing) {
        return pt_call_fail(call, "stop playing first, at the frame that is to have the breakdown");
    }
    call->undo->manages_history = true;
    release(panel);
    state->scope = WHOLE_BODY;
    pt_panel_take_focus(panel);
    slide_to(panel, (int)(fraction * 100 + 0.5F));
    return PT_OK;
}

static const pt_command COMMANDS[] = {
    {"slide breakdown", "", "Set a breakdown at the playhead with a slider.", open_slider},
    {0},
};

const pt_panel_type pt_breakdown_panel = {
    .name = "breakdown slider",
    .side = PT_PANEL_BOTTOM,
    .size = size,
    .state_size = sizeof(slider_state),
    .initial_state = &INITIAL_STATE,
    .release = release,
    .draw = draw,
    .key = press_key,
    .mouse = use_mouse,
    .commands = COMMANDS,
    .help_section = PT_PANEL_HELP_PLAYBACK,
    .keys = KEYS,
    .current_keys = current_keys,
};
