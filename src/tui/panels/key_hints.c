#include "tui/panels/key_hints.h"

#include <string.h>

#include "editor/joint_search.h"
#include "editor/view/free_view.h"
#include "render/overlay/gizmos.h"
#include "tui/panels/selection_hints.h"
#include "tui/screen/text_row.h"
#include "tui/screen/theme.h"

typedef struct hint {
    int rank;
    const char *line; /* whose key is shown */
    const char *label;
} hint;

enum { MAX_HINTS = 10 };

/* For each mode, after the keys that select and move, and those that depend on the selection. */
static const hint HINTS[][MAX_HINTS] = {
    [PT_MODE_POSE] = {{11, "type render", "GIF"},
                      {10, "undo", "undo"},
                      {15, "type save", "save"},
                      {16, "toggle values", "values"},
                      {17, "toggle mode edit", "edit"}},
    [PT_MODE_EDIT] = {{1, "next grip", "head/tail"},
                      {2, "bone extrude", "extrude"},
                      {8, "bone add", "add"},
                      {9, "bone subdivide", "cut"},
                      {7, "toggle mark", "mark"},
                      {7, "choose bone parent", "parent"},
                      {10, "swivel step", "roll"},
                      {5, "toggle symmetry", "both sides"},
                      {1, "toggle mode edit", "pose"}},
    [PT_MODE_OBJECT] = {{4, "turn y step", "turn"},
                        {5, "object scale larger", "scale"},
                        {2, "prompt \"object add \"", "add"},
                        {7, "object copy", "copy"},
                        {8, "prompt \"object hang \"", "hang"},
                        {1, "toggle mode object", "pose"}},
    [PT_MODE_WEIGHTS] = {{1, "weights assign . 0.1 mode=add at=brush", "add"},
                         {2, "weights assign . 0.1 mode=subtract at=brush", "take"},
                         {4, "weights smooth at=brush", "smooth"},
                         {5, "brush radius=larger", "size"},
                         {7, "rotate selected z step", "bend"},
                         {1, "toggle mode weights", "pose"}},
};

static void add_hint(pt_text_row *row, const pt_panel_context *context, hint added)
{
    const pt_key key = pt_bindings_key(*context->bindings, context->editor->tools.mode, added.line);
    const bool stops = context->playback->playing && strcmp(added.line, "play") == 0;
    if (key != PT_KEY_NONE) {
        pt_text_row_add(row, added.rank, PT_THEME_STRONG, " %s", pt_key_to_name(key).text);
        pt_text_row_add(row, added.rank, PT_THEME_PLAIN, " %s ", stops ? "stop" : added.label);
    }
}

/* The keys for X, Y and Z in the axes' colours. Keys with short names stand together, as in "qwe". */
static void add_axis_hint(pt_text_row *row, const pt_panel_context *context, int rank, const char *command,
                          const char *label)
{
    bool has_key = false;
    bool was_short = false;
    for (int axis = 0; axis < 3; axis++) {
        char line[64];
        snprintf(line, sizeof line, "%s %c step", command, "xyz"[axis]);
        const pt_key key = pt_bindings_key(*context->bindings, context->editor->tools.mode, line);
        if (key == PT_KEY_NONE) {
            continue;
        }
        const pt_rgba colour = {(uint8_t)(pt_axis_colours[axis].r * 7 / 8),
                                (uint8_t)(pt_axis_colours[axis].g * 3 / 4), pt_axis_colours[axis].b, 255};
        const pt_key_name name = pt_key_to_name(key);
        const bool is_short = strlen(name.text) == 1;
        pt_text_row_add(row, rank, (pt_cell_style){.colour = colour, .bold = true}, "%s%s",
                        is_short && was_short ? "" : " ", name.text);
        was_short = is_short;
        has_key = true;
    }
    if (has_key) {
        pt_text_row_add(row, rank, PT_THEME_PLAIN, " %s ", label);
    }
}

/* Playing comes before the selection's second hint once there is an action to play. */
static void add_posing_hints(pt_text_row *row, const pt_panel_context *context)
{
    static const int RANKS[PT_MAX_SELECTION_HINTS] = {4, 6, 12, 13, 14, 14};
    const pt_editor *editor = context->editor;
    if (editor->selection.joint != PT_NO_BONE) {
        const bool is_pinned = pt_editor_target(editor, editor->selection.joint).pin.has_position;
        add_hint(row, context, (hint){1, "next handle", "next"});
        add_axis_hint(row, context, 0, "nudge", "move");
        add_axis_hint(row, context, 1, "rotate selected", "rotate");
        pt_text_row_add(row, 9, PT_THEME_PLAIN, "(Shift: back) ");
        add_hint(row, context, (hint){1, "toggle pin", is_pinned ? "unpin" : "pin"});
        const pt_selection_hints hints = pt_selection_hints_of(editor);
        for (int i = 0; i < hints.count; i++) {
            add_hint(row, context, (hint){RANKS[i], hints.list[i].line, hints.list[i].label});
        }
    }
    add_hint(row, context, (hint){3, "key advance=0.5", "key"});
    add_hint(row, context, (hint){pt_editor_action(editor) ? 5 : 8, "play", "play"});
}

static void add_view_hints(pt_text_row *row, const pt_panel_context *context)
{
    const bool is_free = pt_editor_view_is_free(context->editor);
    if (is_free || pt_editor_view_is_camera(context->editor)) {
        add_hint(row, context, (hint){2, "toggle camera", is_free ? "camera" : "leave"});
        add_hint(row, context, (hint){2, "key camera", "key view"});
    }
}

static void add_tutorial_offer(pt_text_row *row, const pt_panel_context *context)
{
    const pt_key key = pt_bindings_key(*context->bindings, context->editor->tools.mode, "tutorial");
    pt_text_row_add(row, 1, PT_THEME_MODE, " %s%stutorial ",
                    key == PT_KEY_NONE ? "" : pt_key_to_name(key).text, key == PT_KEY_NONE ? ":" : " ");
}

/* The panel's first keys get room first. */
static void add_panel_hints(pt_text_row *row, const pt_panel_context *context)
{
    enum { MAX_PANEL_HINTS = 16 };
    const pt_panel *panel = context->focused;
    const pt_panel_key *current = panel->type->current_keys ? panel->type->current_keys(panel) : NULL;
    int count = 0;
    for (const pt_panel_key *key = current ? current : panel->type->keys; key && key->keys; key++) {
        if (key->hint && count < MAX_PANEL_HINTS) {
            const int rank = pt_min(++count, PT_RANK_COUNT - 2);
            pt_text_row_add(row, rank, PT_THEME_STRONG, " %s", key->keys);
            pt_text_row_add(row, rank, PT_THEME_PLAIN, " %s ", key->hint);
        }
    }
    if (!current) {
        add_hint(row, context, (hint){PT_RANK_COUNT - 1, "next panel", "next panel"});
        pt_text_row_add(row, 0, PT_THEME_STRONG, " Esc");
        pt_text_row_add(row, 0, PT_THEME_PLAIN, " leave ");
        add_hint(row, context, (hint){0, "help keys", "help"});
    }
}

/* Names the digits' default bindings in words. Any other line stands for itself. */
static const char *describe_line(const char *line)
{
    static const char *const NAMES[][2] = {
        {"camera 0 0", "front view"},      {"camera 90 0", "side view"},   {"camera 0 90", "top view"},
        {"next projection", "projection"}, {"focus", "zoom to chain"},     {"toggle side", "small view"},
        {"toggle ghosts", "ghosts"},       {"toggle path", "motion path"}, {"next skinning", "skinning"},
    };
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        if (strcmp(line, NAMES[i][0]) == 0) {
            return NAMES[i][1];
        }
    }
    return line;
}

/* Names the joint that the count and Enter would select. */
static void add_counted_handle(pt_text_row *row, const pt_panel_context *context, int count)
{
    const pt_armature *armature = pt_editor_object(context->editor)->armature;
    int joint = context->editor->selection.joint;
    for (int i = 0; i < count && joint != PT_NO_BONE; i++) {
        joint = pt_joint_next_related(armature, joint, 1, PT_RELATION_HANDLE);
    }
    if (joint != PT_NO_BONE) {
        const pt_bone *bone = &armature->bones[joint];
        const pt_choice_name role = pt_role_name(bone->role);
        add_hint(row, context, (hint){2, "next handle", bone->role == PT_ROLE_NONE ? bone->name : role.text});
    }
}

static void add_count_hints(pt_text_row *row, const pt_panel_context *context)
{
    const pt_mode mode = context->editor->tools.mode;
    const int count = context->key_repeat->count;
    const pt_key digit = pt_key_repeat_lone_digit(context->key_repeat);
    const char *line = digit == PT_KEY_NONE ? NULL : pt_bindings_line(*context->bindings, mode, digit);
    pt_text_row_add(row, 0, PT_THEME_MODE, " %d ", count);
    pt_text_row_add(row, 0, PT_THEME_PLAIN, " times the next key ");
    if (digit != PT_KEY_NONE && mode == PT_MODE_POSE && !context->focused) {
        add_counted_handle(row, context, count);
    }
    if (line) {
        pt_text_row_add(row, 1, PT_THEME_STRONG, " Space");
        pt_text_row_add(row, 1, PT_THEME_PLAIN, " or wait: %.32s ", describe_line(line));
    }
    pt_text_row_add(row, 3, PT_THEME_STRONG, " Esc");
    pt_text_row_add(row, 3, PT_THEME_PLAIN, " cancel");
}

static void add_mode_hints(pt_text_row *row, const pt_panel_context *context)
{
    const pt_mode mode = context->editor->tools.mode;
    if (mode == PT_MODE_POSE) {
        add_posing_hints(row, context);
    } else {
        add_hint(row, context,
                 mode == PT_MODE_OBJECT ? (hint){1, "next object", "object"}
                                        : (hint){1, "next joint", "joint"});
        add_axis_hint(row, context, 0, "nudge", "move");
    }
    if (pt_selection_latched_axis(&context->editor->selection) >= 0) {
        add_hint(row, context, (hint){2, "latch off", "free mouse"});
    }
    for (int i = 0; i < MAX_HINTS && HINTS[mode][i].line; i++) {
        add_hint(row, context, HINTS[mode][i]);
    }
    add_view_hints(row, context);
    if (context->tutorial->is_offered) {
        add_tutorial_offer(row, context);
    }
    add_hint(row, context, (hint){0, "help keys", "help"});
    pt_text_row_add(row, mode == PT_MODE_POSE ? 3 : 11, PT_THEME_STRONG, " :q");
    pt_text_row_add(row, mode == PT_MODE_POSE ? 3 : 11, PT_THEME_PLAIN, " quit");
}

void pt_key_hints_draw(const pt_panel_context *context, pt_area area)
{
    pt_text_row row = {0};
    pt_text_row_add(&row, 0, PT_THEME_ERROR, "%s", context->recovery->is_offered ? " :recover?" : "");
    if (context->steering->on) {
        pt_text_row_add(&row, 0, PT_THEME_PLAIN,
                        " Left Right turn  Up Down speed  Space pause  a %s  Esc leave",
                        context->steering->is_recording ? "keep" : "record");
    } else if (context->key_repeat->count > 0) {
        add_count_hints(&row, context);
    } else if (context->focused) {
        add_panel_hints(&row, context);
    } else {
        add_mode_hints(&row, context);
    }
    pt_text_row_draw(&row, context->screen, area);
}
