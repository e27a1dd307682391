/* The values panel: the name and the transform of the active joint or object, as editable fields. */
#include <string.h>

#include "editor/curves/turn_tracking.h"
#include "editor/local_values.h"
#include "editor/mode.h"
#include "editor/placement.h"
#include "tui/controls/formatting.h"
#include "tui/panels/table.h"
#include "tui/screen/theme.h"

enum { COLUMNS = 20, ROWS = 14, GROUP_COUNT = 3, ROWS_PER_GROUP = 4, NAME_ROW = 1, FIRST_GROUP_ROW = 2 };

typedef struct values_state {
    int field; /* the selected one; see form.field_count */
} values_state;

typedef enum unit { LENGTH, LOCAL_LENGTH, ANGLE, FACTOR } unit;

/* Up to three numbers that belong together. */
typedef struct field_group {
    const char *title;
    const char *command; /* that sets one number; the axis and the value follow */
    unit unit;
} field_group;

typedef struct form {
    const char *title;
    const char *after_axis; /* what separates the axis from the value in a command */
    int field_count;        /* of numbers; the name is the field with this index */
    field_group groups[GROUP_COUNT];
} form;

static const form POSE = {"Change from rest",
                          " ",
                          9,
                          {{"location", "local . location ", LOCAL_LENGTH},
                           {"angles", "local . angles ", ANGLE},
                           {"scale", "local . scale ", FACTOR}}};
static const form BONE = {
    "Bone at rest",
    "=",
    7,
    {{"head", "bone head . ", LENGTH}, {"tail", "bone tail . ", LENGTH}, {"roll", "bone roll . ", ANGLE}}};
static const form OBJECT = {"Object",
                            "=",
                            9,
                            {{"location", "object move ", LENGTH},
                             {"angles", "object turn ", ANGLE},
                             {"scale", "object scale ", FACTOR}}};

static const form *form_of(const pt_editor *editor)
{
    if (editor->tools.mode == PT_MODE_OBJECT) {
        return &OBJECT;
    }
    return editor->tools.mode == PT_MODE_EDIT ? &BONE : &POSE;
}

/* A bone's roll is a single number with no axis. */
static bool has_axis(const form *fields, int field)
{
    return field / 3 < fields->field_count / 3;
}

/* The values stay zero if memory runs out. */
static void read_values(pt_editor *editor, pt_vec3 values[GROUP_COUNT])
{
    pt_error ignored;
    pt_transform transform;
    memset(values, 0, GROUP_COUNT * sizeof *values);
    if (editor->tools.mode == PT_MODE_OBJECT) {
        if (pt_editor_object_transform(editor, &transform, &ignored) == PT_OK) {
            values[0] = transform.translation;
            (void)pt_editor_object_angles(editor, &values[1], &ignored);
            values[2] = transform.scale;
        }
        return;
    }
    const bool at_rest = editor->tools.mode == PT_MODE_EDIT;
    const pt_status status =
        (at_rest ? pt_editor_evaluate_displayed : pt_editor_evaluate_unconstrained)(editor, &ignored);
    const pt_skeleton *skeleton = status == PT_OK ? pt_editor_skeleton(editor) : NULL;
    if (skeleton && at_rest) {
        values[0] = skeleton->world[editor->selection.joint].origin;
        values[1] = pt_skeleton_tail(skeleton, editor->selection.joint);
        values[2].x = (float)pt_degrees((double)skeleton->armature->bones[editor->selection.joint].roll);
    }
    for (int i = 0; skeleton && !at_rest && i < GROUP_COUNT; i++) {
        values[i] = pt_local_values(skeleton, editor->selection.joint, (pt_property)i);
    }
    if (skeleton && !at_rest) {
        (void)pt_editor_joint_angles(editor, editor->selection.joint, &values[PT_ROTATION], &ignored);
    }
}

static double value_at(const pt_vec3 values[GROUP_COUNT], int field)
{
    return (double)pt_vec3_dot(values[field / 3], pt_vec3_axis(field % 3));
}

static int row_of_field(const form *fields, int field)
{
    return field == fields->field_count ? NAME_ROW
                                        : FIRST_GROUP_ROW + field / 3 * ROWS_PER_GROUP + 1 + field % 3;
}

static int size(const pt_panel *panel, pt_area available)
{
    (void)panel;
    (void)available;
    return COLUMNS;
}

static void put_row(const pt_panel *panel, int row, pt_cell_style style, const char *text)
{
    const pt_area area = pt_area_row(panel->area, row);
    const pt_screen *screen = panel->context->screen;
    pt_screen_put_text(screen, pt_screen_put_text(screen, area, style, " "), style, text);
}

static void put_field(const pt_panel *panel, const form *fields, int field, const char *text)
{
    const values_state *state = panel->state;
    const bool is_selected = pt_panel_has_focus(panel) && field == state->field;
    put_row(panel, row_of_field(fields, field), is_selected ? PT_THEME_SELECTED : PT_THEME_BAR, text);
}

static void draw(pt_panel *panel)
{
    values_state *state = panel->state;
    pt_editor *editor = panel->context->editor;
    const form *fields = form_of(editor);
    pt_screen_fill(panel->context->screen, panel->area, PT_THEME_BAR);
    put_row(panel, 0, PT_THEME_BAR_WARNING, fields->title);
    if (!pt_editor_has_handle(editor)) {
        return;
    }
    pt_vec3 values[GROUP_COUNT];
    read_values(editor, values);
    state->field = pt_min(state->field, fields->field_count);
    put_field(panel, fields, fields->field_count, pt_active_name(editor));
    for (int field = 0; field < fields->field_count; field++) {
        const field_group *group = &fields->groups[field / 3];
        const double value = value_at(values, field);
        char text[64];
        snprintf(text, sizeof text, "  %c %13.*f  ", has_axis(fields, field) ? "xyz"[field % 3] : ' ',
                 group->unit == ANGLE ? 1 : 3, fabs(value) < 5e-4 ? 0 : value);
        put_row(panel, row_of_field(fields, field / 3 * 3) - 1, PT_THEME_BAR, group->title);
        put_field(panel, fields, field, text);
    }
}

/* A local length's step is the editor's step, which is in world units, divided by the parent's scale. */
static double step_of(pt_editor *editor, unit kind)
{
    pt_error ignored;
    if (kind == ANGLE || kind == FACTOR) {
        return (double)pt_tool_settings_angle_step(&editor->tools) / (kind == ANGLE ? 1 : 100);
    }
    const pt_skeleton *skeleton = kind == LOCAL_LENGTH && pt_editor_evaluate(editor, &ignored) == PT_OK
                                      ? pt_editor_skeleton(editor)
                                      : NULL;
    const float scale =
        skeleton ? pt_vec3_length(pt_skeleton_parent_space(skeleton, editor->selection.joint)->y) : 1;
    return (double)(scale > 0 ? editor->tools.step / scale : editor->tools.step);
}

static void edit_number(pt_panel *panel, const form *fields, pt_key key, pt_buffer *line)
{
    const values_state *state = panel->state;
    pt_editor *editor = panel->context->editor;
    const int field = state->field;
    pt_vec3 values[GROUP_COUNT];
    read_values(editor, values);
    const double value = value_at(values, field);
    pt_buffer_append_text(line, fields->groups[field / 3].command);
    if (has_axis(fields, field)) {
        const char axis = "xyz"[field % 3];
        pt_buffer_printf(line, "%c%s", axis, fields->after_axis);
    }
    if (key == PT_KEY_LEFT || key == PT_KEY_RIGHT) {
        const double step = step_of(editor, fields->groups[field / 3].unit);
        pt_buffer_printf(line, "%.7g", key == PT_KEY_LEFT ? value - step : value + step);
        pt_runner_run_for_key(panel->context->runner, key, pt_buffer_text(line));
        return;
    }
    if (key == PT_KEY_ENTER) {
        pt_buffer_printf(line, "%.4g", fabs(value) < 5e-5 ? 0 : value);
    } else {
        pt_buffer_printf(line, "%c", key);
    }
    pt_prompt_open(panel->context->prompt, editor, pt_buffer_text(line));
}

static bool press_key(pt_panel *panel, pt_key key)
{
    values_state *state = panel->state;
    pt_editor *editor = panel->context->editor;
    const form *fields = form_of(editor);
    const bool edits = key == PT_KEY_LEFT || key == PT_KEY_RIGHT || key == PT_KEY_ENTER || key == '-' ||
                       (key >= '0' && key <= '9');
    if (!pt_editor_has_handle(editor) || (!edits && key != PT_KEY_UP && key != PT_KEY_DOWN)) {
        return false;
    }
    pt_buffer line = {0};
    state->field = pt_min(state->field, fields->field_count);
    if (!edits) {
        state->field =
            (state->field + (key == PT_KEY_UP ? fields->field_count : 1)) % (fields->field_count + 1);
        pt_runner_release_key(panel->context->runner);
    } else if (state->field < fields->field_count) {
        edit_number(panel, fields, key, &line);
    } else if (key == PT_KEY_ENTER) {
        pt_runner_run(panel->context->runner, "type name");
    }
    pt_buffer_release(&line);
    return true;
}

static bool press_mouse(pt_panel *panel, pt_panel_mouse mouse)
{
    values_state *state = panel->state;
    const form *fields = form_of(panel->context->editor);
    pt_panel_take_focus(panel);
    for (int field = 0; field <= fields->field_count; field++) {
        if ((int)mouse.y == row_of_field(fields, field)) {
            state->field = field;
        }
    }
    return false;
}

static const pt_panel_key KEYS[] = {
    {"Up Down", "choose", "Go to the previous or the next value."},
    {"Left Right", "step", "Lower or raise the value by a step."},
    {"Enter", "type", "Type the value or the name. Typing a digit also starts a value."},
    {0},
};

const pt_panel_type pt_values_panel = {
    .name = "values",
    .side = PT_PANEL_RIGHT,
    .size = size,
    .min_columns = COLUMNS,
    .min_rows = ROWS,
    .state_size = sizeof(values_state),
    .draw = draw,
    .key = press_key,
    .mouse = press_mouse,
    .starts_hidden = true,
    .toggle_moves_focus = true,
    .toggle_summary =
        "Open or close the panel of values. It edits the name and transform of the active joint or object.",
    .keys = KEYS,
    .no_room_advice = "`local` sets them",
};
