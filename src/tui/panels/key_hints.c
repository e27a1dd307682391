#include "tui/panels/key_hints.h"

#include <string.h>

#include "editor/view/free_view.h"
#include "render/overlay/gizmos.h"
#include "tui/screen/text_row.h"
#include "tui/screen/theme.h"

typedef struct hint {
    int rank;
    const char *line; /* whose key is shown */
    const char *label;
} hint;

enum { MAX_HINTS = 10 };

/* For each mode, after the keys that select and move. */
static const hint HINTS[][MAX_HINTS] = {
    [PT_MODE_POSE] = {{1, "key advance=0.5", "key"},
                      {1, "play", "play"},
                      {4, "type render", "GIF"},
                      {7, "undo", "undo"},
                      {8, "type save", "save"},
                      {9, "toggle values", "values"},
                      {10, "toggle mode edit", "edit"}},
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

static void add_nudge_hint(pt_text_row *row, const pt_panel_context *context)
{
    static const char *const LINES[] = {"nudge x step", "nudge y step", "nudge z step"};
    for (int axis = 0; axis < 3; axis++) {
        const pt_key key = pt_bindings_key(*context->bindings, context->editor->tools.mode, LINES[axis]);
        const pt_rgba colour = {(uint8_t)(pt_axis_colours[axis].r * 7 / 8),
                                (uint8_t)(pt_axis_colours[axis].g * 3 / 4), pt_axis_colours[axis].b, 255};
        pt_text_row_add(row, 0, (pt_text_style){.colour = colour, .bold = true}, " %s",
                        key == PT_KEY_NONE ? "" : pt_key_to_name(key).text);
    }
    pt_text_row_add(row, 0, PT_THEME_PLAIN, " move ");
    if (context->editor->tools.mode == PT_MODE_POSE) {
        pt_text_row_add(row, 6, PT_THEME_PLAIN, "(Shift: back) ");
    }
    if (pt_selection_latched_axis(&context->editor->selection) >= 0) {
        add_hint(row, context,
                 (hint){context->editor->tools.mode == PT_MODE_POSE ? 2 : 11, "latch off", "free mouse"});
    }
}

static void add_view_hints(pt_text_row *row, const pt_panel_context *context)
{
    const bool is_free = pt_editor_view_is_free(context->editor);
    if (is_free || pt_editor_view_is_camera(context->editor)) {
        add_hint(row, context, (hint){1, "toggle camera", is_free ? "camera" : "leave"});
        add_hint(row, context, (hint){2, "key camera", "key view"});
    }
}

static void add_tutorial_offer(pt_text_row *row, const pt_panel_context *context)
{
    const pt_key key = pt_bindings_key(*context->bindings, context->editor->tools.mode, "tutorial");
    pt_text_row_add(row, 2, PT_THEME_MODE, " %s%stutorial ",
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

void pt_key_hints_draw(const pt_panel_context *context, pt_area area)
{
    const pt_mode mode = context->editor->tools.mode;
    pt_text_row row = {0};
    pt_text_row_add(&row, 0, PT_THEME_ERROR, "%s", context->recovery->is_offered ? " :recover?" : "");
    if (context->steering->on) {
        pt_text_row_add(&row, 0, PT_THEME_PLAIN,
                        " Left Right turn  Up Down speed  Space pause  a %s  Esc leave",
                        context->steering->is_recording ? "keep" : "record");
    } else if (context->focused) {
        add_panel_hints(&row, context);
    } else {
        add_hint(&row, context,
                 mode == PT_MODE_OBJECT ? (hint){1, "next object", "object"}
                                        : (hint){1, "next joint", "joint"});
        add_nudge_hint(&row, context);
        for (int i = 0; i < MAX_HINTS && HINTS[mode][i].line; i++) {
            add_hint(&row, context, HINTS[mode][i]);
        }
        add_view_hints(&row, context);
        if (context->tutorial->is_offered) {
            add_tutorial_offer(&row, context);
        }
        add_hint(&row, context, (hint){0, "help keys", "help"});
        pt_text_row_add(&row, mode == PT_MODE_POSE ? 3 : 11, PT_THEME_STRONG, " :q");
        pt_text_row_add(&row, mode == PT_MODE_POSE ? 3 : 11, PT_THEME_PLAIN, " quit");
    }
    pt_text_row_draw(&row, context->screen, area);
}
