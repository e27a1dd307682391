/* The outliner: a list of the objects, and of the active object's meshes, constraints, vertex groups, actions
 * and joints. */
#include <string.h>

#include "tui/panels/outliner_rows.h"
#include "tui/panels/table.h"
#include "tui/screen/theme.h"

enum { MIN_COLUMNS = 22, MAX_COLUMNS = 40, WHEEL_ROWS = 3 };

#define HIDDEN_STYLE ((pt_cell_style){{138, 138, 138, 255}, PT_THEME_BAR_BACKGROUND, false, true})

typedef struct outliner_state {
    int top, cursor; /* row indices */
    bool folded[PT_SECTION_COUNT];
} outliner_state;

static const outliner_state INITIAL_STATE = {
    .folded = {[PT_SECTION_MESHES] = true, [PT_SECTION_GROUPS] = true, [PT_SECTION_ACTIONS] = true}};

static int size(const pt_panel *panel, pt_area available)
{
    (void)available;
    return pt_clamp(panel->context->screen_columns / 4, MIN_COLUMNS, MAX_COLUMNS);
}

static pt_outliner_rows list_rows(const pt_panel *panel)
{
    const outliner_state *state = panel->state;
    return pt_outliner_rows_list(panel->context->editor, state->folded);
}

/* The row of the active object in object mode, else of the active joint; or its section's heading, if that is
 * folded. */
static int index_of_active(const pt_editor *editor, const pt_outliner_rows *list)
{
    const pt_outliner_section section =
        editor->tools.mode == PT_MODE_OBJECT ? PT_SECTION_OBJECTS : PT_SECTION_ARMATURE;
    int found = 0;
    for (int index = 0; index < list->count; index++) {
        const pt_outliner_row row = pt_outliner_row_at(list, index);
        if (row.section == section && (row.index == PT_HEADING || pt_outliner_row_is_active(editor, row))) {
            found = index;
        }
    }
    return found;
}

static pt_cell_style style_of(const pt_panel *panel, pt_outliner_row row, int index)
{
    const outliner_state *state = panel->state;
    if (index == state->cursor && (pt_panel_has_focus(panel) || row.index != PT_HEADING)) {
        return PT_THEME_SELECTED;
    }
    if (row.index == PT_HEADING) {
        return PT_THEME_BAR_HEADING;
    }
    if (row.section == PT_SECTION_MESHES && row.part) {
        return HIDDEN_STYLE;
    }
    return pt_outliner_row_is_active(panel->context->editor, row) ? PT_THEME_BAR_WARNING : PT_THEME_BAR;
}

static void draw_row(const pt_panel *panel, const pt_joint_target *targets, pt_outliner_row row, int index,
                     pt_area area)
{
    const outliner_state *state = panel->state;
    const pt_screen *screen = panel->context->screen;
    const pt_cell_style style = style_of(panel, row, index);
    pt_buffer text = {0};
    if (row.index == PT_HEADING) {
        pt_buffer_append_text(&text, state->folded[row.section] && row.part > 0 ? "+ " : "- ");
    } else {
        pt_buffer_append_text(&text, row.section == PT_SECTION_ARMATURE ? " " : "  ");
    }
    pt_outliner_row_label(panel->context->editor, targets, row, area.columns, &text);
    pt_screen_fill(screen, area, style);
    pt_screen_put_text(screen, area, style, pt_buffer_text(&text));
    if (pt_screen_text_width(pt_buffer_text(&text), SIZE_MAX) > area.columns) {
        const pt_area last = {area.column + area.columns - 1, area.row, 1, 1};
        pt_screen_put_text(screen, last, style, screen->ascii ? "~" : "\u2026");
    }
    pt_buffer_release(&text);
}

/* In a mix, only an evaluation knows which of the strips' pins act now. */
static const pt_joint_target *acting_targets(pt_editor *editor)
{
    pt_error ignored;
    const pt_action *action = pt_editor_action(editor);
    if (action && action->strips && pt_editor_evaluate(editor, &ignored) == PT_OK) {
        return pt_evaluation_ik_rig(&editor->posed, editor->selection.object).targets;
    }
    return pt_editor_ik_rig(editor).targets;
}

/* Without the focus, the cursor follows the selection. */
static void draw(pt_panel *panel)
{
    outliner_state *state = panel->state;
    const pt_area area = panel->area;
    pt_outliner_rows list = list_rows(panel);
    state->cursor = pt_panel_has_focus(panel) ? pt_clamp(state->cursor, 0, list.count - 1)
                                              : index_of_active(panel->context->editor, &list);
    const int margin = pt_min(2, (area.rows - 1) / 2);
    const int top = pt_clamp(state->top, state->cursor + margin + 1 - area.rows, state->cursor - margin);
    state->top = pt_clamp(top, 0, pt_max(list.count - area.rows, 0));
    pt_screen_fill(panel->context->screen, area, PT_THEME_BAR);
    const pt_joint_target *targets = acting_targets(panel->context->editor);
    for (int index = state->top; index < pt_min(list.count, state->top + area.rows); index++) {
        draw_row(panel, targets, pt_outliner_row_at(&list, index), index,
                 pt_area_row(area, index - state->top));
    }
    pt_buffer_release(&list.rows);
}

static void activate(pt_panel *panel, pt_outliner_row row)
{
    outliner_state *state = panel->state;
    if (row.index == PT_HEADING) {
        state->folded[row.section] ^= true;
        return;
    }
    pt_buffer lines = {0};
    pt_outliner_row_commands(panel->context->editor, row, &lines);
    for (size_t at = 0; !lines.failed && at < lines.size; at += strlen((const char *)lines.bytes + at) + 1) {
        pt_runner_run(panel->context->runner, (const char *)lines.bytes + at);
    }
    pt_buffer_release(&lines);
}

/* Hides or shows the row's mesh from the current time on. False for any other row. */
static bool key_mesh(pt_panel *panel, pt_outliner_row row)
{
    if (row.section != PT_SECTION_MESHES || row.index == PT_HEADING) {
        return false;
    }
    pt_buffer line = {0};
    pt_buffer_append_text(&line, row.part ? "mesh show key=on " : "mesh hide key=on ");
    pt_word_quote(&line, pt_editor_object(panel->context->editor)->bindings[row.index].node);
    pt_runner_run(panel->context->runner, pt_buffer_text(&line));
    pt_buffer_release(&line);
    return true;
}

static void fold(outliner_state *state, const pt_outliner_rows *list)
{
    state->folded[pt_outliner_row_at(list, state->cursor).section] = true;
    while (pt_outliner_row_at(list, state->cursor).index != PT_HEADING) {
        state->cursor--;
    }
}

static bool press_key(pt_panel *panel, pt_key key)
{
    outliner_state *state = panel->state;
    pt_outliner_rows list = list_rows(panel);
    bool is_used = list.count > 0;
    state->cursor = pt_clamp(state->cursor, 0, list.count - 1);
    if (is_used && (key == PT_KEY_UP || key == PT_KEY_DOWN)) {
        state->cursor = (state->cursor + (key == PT_KEY_UP ? list.count - 1 : 1)) % list.count;
    } else if (is_used && key == PT_KEY_LEFT) {
        fold(state, &list);
    } else if (is_used && key == PT_KEY_RIGHT) {
        state->folded[pt_outliner_row_at(&list, state->cursor).section] = false;
    } else if (is_used && key == PT_KEY_ENTER) {
        activate(panel, pt_outliner_row_at(&list, state->cursor));
    } else {
        is_used = is_used && key == 'k' && key_mesh(panel, pt_outliner_row_at(&list, state->cursor));
    }
    pt_buffer_release(&list.rows);
    return is_used;
}

static bool press_mouse(pt_panel *panel, pt_panel_mouse mouse)
{
    outliner_state *state = panel->state;
    if (mouse.event->button == PT_MOUSE_WHEEL_UP || mouse.event->button == PT_MOUSE_WHEEL_DOWN) {
        pt_panel_take_focus(panel);
        state->cursor += mouse.event->button == PT_MOUSE_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS;
        return false;
    }
    pt_outliner_rows list = list_rows(panel);
    const int clicked = state->top + (int)mouse.y;
    if (clicked < list.count) {
        activate(panel, pt_outliner_row_at(&list, clicked));
    }
    pt_buffer_release(&list.rows);
    return false;
}

static const pt_panel_key KEYS[] = {
    {"Up Down", "go", "Go to the previous or the next row."},
    {"Left Right", "fold", "Fold or unfold the section."},
    {"Enter", "choose", "Make the row's object, joint or action the active one, or hide or show its mesh."},
    {"k", "key mesh", "Hide or show the row's mesh from the current time on, with a key."},
    {0},
};

static const pt_key COUNTED_KEYS[] = {PT_KEY_UP, PT_KEY_DOWN, PT_KEY_NONE};

const pt_panel_type pt_outliner_panel = {
    .name = "outliner",
    .side = PT_PANEL_LEFT,
    .size = size,
    .min_columns = MIN_COLUMNS,
    .state_size = sizeof(outliner_state),
    .initial_state = &INITIAL_STATE,
    .draw = draw,
    .key = press_key,
    .mouse = press_mouse,
    .starts_hidden = true,
    .toggle_summary = "Show or hide the outliner. It lists objects, meshes, constraints, vertex groups, "
                      "actions and joints.",
    .focus_command = "browse",
    .focus_summary = "Move the keyboard focus to or from the outliner.",
    .keys = KEYS,
    .counted_keys = COUNTED_KEYS,
};
