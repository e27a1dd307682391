/* The panel on the right: the name and the numbers of what the mode acts on. */
#include <string.h>

#include "editor/local_values.h"
#include "editor/placement.h"
#include "tui/screen/theme.h"
#include "tui/state.h"

enum { PARTS = 3, ROWS_A_PART = 4, NAME_ROW = 1, FIRST_PART_ROW = 2 };

typedef enum measure { LENGTH, LOCAL_LENGTH, ANGLE, FACTOR } measure;

/* Up to three numbers that belong together. */
typedef struct part {
    const char *title;
    const char *command; /* that sets one of them, up to the axis */
    measure measure;
} part;

typedef struct sheet {
    const char *title;
    const char *renaming;
    const char *after_axis; /* in a command */
    int field_count;        /* of numbers; the name comes after them */
    part parts[PARTS];
} sheet;

static const sheet POSE = {"Change from rest",
                           "rename . ",
                           " ",
                           9,
                           {{"location", "local . location ", LOCAL_LENGTH},
                            {"angles", "local . angles ", ANGLE},
                            {"scale", "local . scale ", FACTOR}}};
static const sheet BONE = {
    "Bone at rest",
    "rename . ",
    "=",
    7,
    {{"head", "bone head . ", LENGTH}, {"tail", "bone tail . ", LENGTH}, {"roll", "bone roll . ", ANGLE}}};
static const sheet OBJECT = {"Object",
                             "object rename ",
                             "=",
                             9,
                             {{"location", "object move ", LENGTH},
                              {"angles", "object turn ", ANGLE},
                              {"scale", "object scale ", FACTOR}}};

static const sheet *sheet_of(const pt_editor *editor)
{
    if (editor->mode == PT_MODE_OBJECT) {
        return &OBJECT;
    }
    return editor->mode == PT_MODE_EDIT ? &BONE : &POSE;
}

/* The roll stands alone. */
static bool has_axis(const sheet *page, int field)
{
    return field / 3 < page->field_count / 3;
}

static const char *name_of(const pt_editor *editor)
{
    const pt_object *object = pt_editor_object(editor);
    return editor->mode == PT_MODE_OBJECT ? object->name : object->armature->bones[editor->joint].name;
}

/* They stay zero if memory runs out. */
static void read_values(pt_editor *editor, pt_vec3 values[PARTS])
{
    pt_error ignored;
    pt_transform place;
    memset(values, 0, PARTS * sizeof *values);
    if (editor->mode == PT_MODE_OBJECT) {
        if (pt_editor_object_transform(editor, &place, &ignored) == PT_OK) {
            values[0] = place.translation;
            values[1] = pt_vec3_scale(pt_quat_to_euler(place.rotation), (float)pt_degrees(1));
            values[2] = place.scale;
        }
        return;
    }
    const bool at_rest = editor->mode == PT_MODE_EDIT;
    const pt_skeleton *skeleton =
        (at_rest ? pt_editor_shown_skeleton : pt_editor_unconstrained)(editor, &ignored);
    if (skeleton && at_rest) {
        values[0] = skeleton->world[editor->joint].origin;
        values[1] = pt_skeleton_tail(skeleton, editor->joint);
        values[2].x = (float)pt_degrees((double)skeleton->armature->bones[editor->joint].roll);
    }
    for (int i = 0; skeleton && !at_rest && i < PARTS; i++) {
        values[i] = pt_local_values(skeleton, editor->joint, (pt_property)i);
    }
}

static double value_at(const pt_vec3 values[PARTS], int field)
{
    return (double)pt_vec3_dot(values[field / 3], pt_vec3_axis(field % 3));
}

static int row_of_field(const sheet *page, int field)
{
    return field == page->field_count ? NAME_ROW : FIRST_PART_ROW + field / 3 * ROWS_A_PART + 1 + field % 3;
}

static void put_row(const pt_poser *poser, int row, pt_text_style style, const char *text)
{
    const pt_area area = pt_area_row(poser->panels.values, row);
    pt_screen_put_text(&poser->screen, pt_screen_put_text(&poser->screen, area, style, " "), style, text);
}

static void put_field(const pt_poser *poser, const sheet *page, int field, const char *text)
{
    const bool chosen = poser->panels.keys == PT_KEYS_IN_VALUES && field == poser->panels.field;
    put_row(poser, row_of_field(page, field), chosen ? PT_STYLE_SELECTED : PT_STYLE_BAR, text);
}

void pt_poser_draw_values(pt_poser *poser)
{
    static const char *const HINTS[] = {"Up Down  choose", "Left Right  step", "Enter  type", "Esc  leave",
                                        "n  close"};
    pt_panels *panels = &poser->panels;
    const sheet *page = sheet_of(poser->editor);
    pt_screen_fill(&poser->screen, panels->values, PT_STYLE_BAR);
    put_row(poser, 0, PT_STYLE_BAR_WARNING, page->title);
    if (!pt_editor_has_handle(poser->editor)) {
        return;
    }
    pt_vec3 values[PARTS];
    read_values(poser->editor, values);
    panels->field = pt_min(panels->field, page->field_count);
    put_field(poser, page, page->field_count, name_of(poser->editor));
    for (int field = 0; field < page->field_count; field++) {
        const part *own = &page->parts[field / 3];
        const double value = value_at(values, field);
        char text[64];
        snprintf(text, sizeof text, "  %c %13.*f  ", has_axis(page, field) ? "xyz"[field % 3] : ' ',
                 own->measure == ANGLE ? 1 : 3, fabs(value) < 5e-4 ? 0 : value);
        put_row(poser, row_of_field(page, field / 3 * 3) - 1, PT_STYLE_BAR, own->title);
        put_field(poser, page, field, text);
    }
    const int room = panels->keys == PT_KEYS_IN_VALUES ? panels->values.rows - PT_VALUES_ROWS - 1 : 0;
    for (int i = 0; i < pt_min(PT_COUNT_OF(HINTS), room); i++) {
        put_row(poser, PT_VALUES_ROWS + 1 + i, PT_STYLE_BAR, HINTS[i]);
    }
}

/* In its parent's space a step of the world is longer or shorter by that space's scale. */
static double step_of(pt_editor *editor, measure kind)
{
    pt_error ignored;
    if (kind == ANGLE || kind == FACTOR) {
        return (double)pt_step_angle(editor) / (kind == ANGLE ? 1 : 100);
    }
    const pt_skeleton *skeleton = kind == LOCAL_LENGTH ? pt_editor_skeleton(editor, &ignored) : NULL;
    const float scale = skeleton ? pt_vec3_length(pt_skeleton_parent_space(skeleton, editor->joint)->y) : 1;
    return (double)(scale > 0 ? editor->step / scale : editor->step);
}

static void edit_number(pt_poser *poser, const sheet *page, pt_key key, pt_buffer *line)
{
    const int field = poser->panels.field;
    pt_vec3 values[PARTS];
    read_values(poser->editor, values);
    const double value = value_at(values, field);
    pt_buffer_append_text(line, page->parts[field / 3].command);
    if (has_axis(page, field)) {
        const char axis = "xyz"[field % 3];
        pt_buffer_printf(line, "%c%s", axis, page->after_axis);
    }
    if (key == PT_KEY_LEFT || key == PT_KEY_RIGHT) {
        const double step = step_of(poser->editor, page->parts[field / 3].measure);
        pt_buffer_printf(line, "%.7g", key == PT_KEY_LEFT ? value - step : value + step);
        pt_poser_run_for_key(poser, key, pt_buffer_text(line));
        return;
    }
    if (key == PT_KEY_ENTER) {
        pt_buffer_printf(line, "%.4g", fabs(value) < 5e-5 ? 0 : value);
    } else {
        pt_buffer_printf(line, "%c", key);
    }
    pt_prompt_open(&poser->prompt, poser->editor, pt_buffer_text(line));
}

void pt_poser_type_name(pt_poser *poser)
{
    pt_buffer line = {0};
    pt_buffer_append_text(&line, sheet_of(poser->editor)->renaming);
    pt_word_write(&line, name_of(poser->editor));
    pt_prompt_open(&poser->prompt, poser->editor, pt_buffer_text(&line));
    pt_buffer_release(&line);
}

bool pt_poser_press_in_values(pt_poser *poser, pt_key key)
{
    pt_panels *panels = &poser->panels;
    const sheet *page = sheet_of(poser->editor);
    const bool edits = key == PT_KEY_LEFT || key == PT_KEY_RIGHT || key == PT_KEY_ENTER || key == '-' ||
                       (key >= '0' && key <= '9');
    if (!pt_editor_has_handle(poser->editor) || (!edits && key != PT_KEY_UP && key != PT_KEY_DOWN)) {
        return false;
    }
    pt_buffer line = {0};
    panels->field = pt_min(panels->field, page->field_count);
    if (!edits) {
        panels->field =
            (panels->field + (key == PT_KEY_UP ? page->field_count : 1)) % (page->field_count + 1);
        poser->held.key = PT_KEY_NONE;
    } else if (panels->field < page->field_count) {
        edit_number(poser, page, key, &line);
    } else if (key == PT_KEY_ENTER) {
        pt_poser_type_name(poser);
    }
    pt_buffer_release(&line);
    return true;
}

void pt_poser_click_in_values(pt_poser *poser, int row)
{
    const sheet *page = sheet_of(poser->editor);
    poser->panels.keys = PT_KEYS_IN_VALUES;
    for (int field = 0; field <= page->field_count; field++) {
        if (row == row_of_field(page, field)) {
            poser->panels.field = field;
        }
    }
}
