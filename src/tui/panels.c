/* The outliner on the left and the active joint's values on the right. */
#include <string.h>

#include "command/local.h"
#include "rig/limb.h"
#include "tui/state.h"
#include "tui/theme.h"

enum { VALUES_COLUMNS = 20, LEAST_OUTLINER_COLUMNS = 22, LEAST_VIEW_COLUMNS = 36 };
enum {
    FIELD_COUNT = 9,
    ROWS_A_PROPERTY = 4,
    FIRST_VALUE_ROW = 1,
    VALUES_ROWS = FIRST_VALUE_ROW + 3 * ROWS_A_PROPERTY
};

static const char *const PROPERTY_NAMES[] = {"location", "angles", "scale"};

/* A panel that would leave the picture too little room folds away, the outliner first. */
bool pt_poser_lay_out(pt_poser *poser, pt_area area)
{
    pt_panels *panels = &poser->panels;
    const int timeline_rows = pt_poser_timeline_rows(poser, area);
    area.rows -= timeline_rows;
    panels->timeline = (pt_area){area.column, area.row + area.rows, area.columns, timeline_rows};
    const bool values_fit = area.columns >= LEAST_VIEW_COLUMNS + VALUES_COLUMNS && area.rows >= VALUES_ROWS;
    const int right = panels->wants_values && values_fit ? VALUES_COLUMNS : 0;
    const int wanted_left = pt_clamp(area.columns / 4, LEAST_OUTLINER_COLUMNS, 40);
    const int left =
        panels->wants_outliner && area.columns - right - wanted_left >= LEAST_VIEW_COLUMNS ? wanted_left : 0;
    const pt_area view = {area.column + left, area.row, area.columns - left - right, area.rows};
    const bool moved = memcmp(&view, &panels->view, sizeof view) != 0;
    panels->outliner = (pt_area){area.column, area.row, left, area.rows};
    panels->values = (pt_area){view.column + view.columns, area.row, right, area.rows};
    panels->view = view;
    if (panels->values_have_keys && !right) {
        panels->values_have_keys = false;
        snprintf(poser->message, sizeof poser->message, "No room for the values; `local` sets them");
    }
    return moved;
}

static pt_area row_of(pt_area panel, int row)
{
    return (pt_area){panel.column, panel.row + row, panel.columns, 1};
}

/* Details show only near the active joint, so that fingers do not fill the list. */
static bool is_listed(const pt_editor *editor, int bone)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const int parent = armature->bones[bone].parent_joint;
    return armature->bones[bone].is_joint && (parent == PT_NO_BONE || !pt_joint_is_detail(armature, bone) ||
                                              pt_armature_is_above(armature, parent, editor->joint));
}

/* The joint at a place in the list, or PT_NO_BONE. */
static int listed_at(const pt_editor *editor, int place)
{
    for (int bone = 0; bone < pt_count(pt_editor_object(editor)->armature->bones); bone++) {
        if (is_listed(editor, bone) && place-- == 0) {
            return bone;
        }
    }
    return PT_NO_BONE;
}

static void draw_entry(const pt_poser *poser, int joint, pt_area row)
{
    const pt_object *object = pt_editor_object(poser->editor);
    const pt_channel *channel = &object->pose[joint];
    const pt_style style = joint == poser->editor->joint ? PT_STYLE_CHOSEN : PT_STYLE_BAR;
    const char *name = object->armature->bones[joint].name;
    const int indent = pt_min(pt_chain_longest(object->armature, joint), row.columns / 3);
    const char *colon = strrchr(name, ':');
    char text[256];
    snprintf(text, sizeof text, " %*s%s%s%s", indent, "", colon && colon[1] ? colon + 1 : name,
             channel->pin.has_position ? " pin" : "", channel->frozen ? " frozen" : "");
    pt_screen_fill(&poser->screen, row, style);
    pt_screen_put_text(&poser->screen, row, style, text);
}

static void draw_outliner(pt_poser *poser)
{
    pt_panels *panels = &poser->panels;
    const pt_editor *editor = poser->editor;
    const int bone_count = pt_count(pt_editor_object(editor)->armature->bones);
    int active = 0;
    int count = 0;
    for (int bone = 0; bone < bone_count; bone++) {
        active = bone == editor->joint ? count : active;
        count += is_listed(editor, bone);
    }
    const int rows = panels->outliner.rows;
    const int margin = pt_min(2, (rows - 1) / 2);
    panels->outliner_top =
        pt_clamp(pt_clamp(panels->outliner_top, active + margin + 1 - rows, active - margin), 0,
                 pt_max(count - rows, 0));
    pt_screen_fill(&poser->screen, panels->outliner, PT_STYLE_BAR);
    for (int bone = 0, row = -panels->outliner_top; bone < bone_count && row < rows; bone++) {
        if (is_listed(editor, bone) && row++ >= 0) {
            draw_entry(poser, bone, row_of(panels->outliner, row - 1));
        }
    }
}

static double value_of(pt_poser *poser, int field)
{
    pt_error ignored;
    const pt_skeleton *skeleton = pt_editor_skeleton(poser->editor, &ignored);
    if (!skeleton) {
        return 0;
    }
    return (double)pt_vec3_dot(pt_local_values(skeleton, poser->editor->joint, (pt_property)(field / 3)),
                               pt_vec3_axis(field % 3));
}

static int row_of_field(int field)
{
    return FIRST_VALUE_ROW + field / 3 * ROWS_A_PROPERTY + 1 + field % 3;
}

static void draw_values(pt_poser *poser)
{
    static const char *const HINTS[] = {" Up Down  choose", " Left Right  step", " Enter  type",
                                        " Esc  leave", " n  close"};
    const pt_panels *panels = &poser->panels;
    const pt_screen *screen = &poser->screen;
    pt_screen_fill(screen, panels->values, PT_STYLE_BAR);
    pt_screen_put_text(screen, row_of(panels->values, 0), PT_STYLE_BAR_WARNING, " Change from rest");
    for (int field = 0; poser->editor->joint != PT_NO_BONE && field < FIELD_COUNT; field++) {
        char text[64];
        const double value = value_of(poser, field);
        snprintf(text, sizeof text, " %s", PROPERTY_NAMES[field / 3]);
        pt_screen_put_text(screen, row_of(panels->values, row_of_field(field / 3 * 3) - 1), PT_STYLE_BAR,
                           text);
        snprintf(text, sizeof text, "   %c %13.*f  ", "xyz"[field % 3], field / 3 == PT_ROTATION ? 1 : 3,
                 fabs(value) < 5e-4 ? 0 : value);
        const bool chosen = panels->values_have_keys && field == panels->field;
        pt_screen_put_text(screen, row_of(panels->values, row_of_field(field)),
                           chosen ? PT_STYLE_CHOSEN : PT_STYLE_BAR, text);
    }
    for (int i = 0;
         panels->values_have_keys && i < pt_min(PT_COUNT_OF(HINTS), panels->values.rows - VALUES_ROWS - 1);
         i++) {
        pt_screen_put_text(screen, row_of(panels->values, VALUES_ROWS + 1 + i), PT_STYLE_BAR, HINTS[i]);
    }
}

void pt_poser_draw_panels(pt_poser *poser)
{
    if (poser->panels.outliner.columns > 0 && poser->panels.outliner.rows > 0) {
        draw_outliner(poser);
    }
    if (poser->panels.values.columns > 0) {
        draw_values(poser);
    }
    pt_poser_draw_timeline(poser);
}

/* In its parent's space a step of the world is longer or shorter by that space's scale. */
static double step_of(pt_poser *poser, pt_property property)
{
    pt_editor *editor = poser->editor;
    pt_error ignored;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, &ignored);
    if (property != PT_TRANSLATION || !skeleton) {
        return (double)pt_step_angle(editor) / (property == PT_ROTATION ? 1 : 100);
    }
    const float scale = pt_vec3_length(pt_skeleton_parent_space(skeleton, editor->joint)->y);
    return (double)(scale > 0 ? editor->step / scale : editor->step);
}

static void edit_field(pt_poser *poser, pt_key key)
{
    const int field = poser->panels.field;
    char line[128];
    const size_t length =
        (size_t)snprintf(line, sizeof line, "local . %s %c ", PROPERTY_NAMES[field / 3], "xyz"[field % 3]);
    const double value = value_of(poser, field);
    if (key == PT_KEY_LEFT || key == PT_KEY_RIGHT) {
        snprintf(line + length, sizeof line - length, "%.7g",
                 value + step_of(poser, (pt_property)(field / 3)) * (key == PT_KEY_LEFT ? -1 : 1));
        pt_poser_run_for_key(poser, key, line);
        return;
    }
    if (key == PT_KEY_ENTER) {
        snprintf(line + length, sizeof line - length, "%.4g", fabs(value) < 5e-5 ? 0 : value);
    } else {
        snprintf(line + length, sizeof line - length, "%c", key);
    }
    pt_prompt_open(&poser->prompt, poser->editor, line);
}

bool pt_poser_press_in_panels(pt_poser *poser, pt_key key)
{
    pt_panels *panels = &poser->panels;
    if (!panels->values_have_keys || poser->editor->joint == PT_NO_BONE) {
        return false;
    }
    if (key == PT_KEY_UP || key == PT_KEY_DOWN) {
        panels->field = (panels->field + (key == PT_KEY_UP ? FIELD_COUNT - 1 : 1)) % FIELD_COUNT;
        poser->held.key = PT_KEY_NONE;
    } else if (key == PT_KEY_LEFT || key == PT_KEY_RIGHT || key == PT_KEY_ENTER || key == '-' ||
               (key >= '0' && key <= '9')) {
        edit_field(poser, key);
    } else if (key == PT_KEY_ESCAPE) {
        panels->values_have_keys = false;
    } else {
        return false;
    }
    return true;
}

static bool holds(pt_area area, int column, int row)
{
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}

bool pt_poser_click_in_panels(pt_poser *poser, const pt_mouse *mouse, int column, int row)
{
    pt_panels *panels = &poser->panels;
    panels->values_have_keys = holds(panels->values, column, row);
    for (int field = 0; panels->values_have_keys && field < FIELD_COUNT; field++) {
        panels->field = row - panels->values.row == row_of_field(field) ? field : panels->field;
    }
    if (!holds(panels->outliner, column, row)) {
        return panels->values_have_keys;
    }
    const int joint = listed_at(poser->editor, panels->outliner_top + row - panels->outliner.row);
    if (mouse->button == PT_MOUSE_WHEEL_UP || mouse->button == PT_MOUSE_WHEEL_DOWN) {
        pt_poser_run_line(poser, mouse->button == PT_MOUSE_WHEEL_UP ? "previous joint" : "next joint");
    } else if (joint != PT_NO_BONE) {
        pt_poser_select(poser, joint);
    }
    return true;
}
