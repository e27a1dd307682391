/* The last row, when it has no message: the keys that matter most in this mode. */
#include <string.h>

#include "render/overlay/overlay.h"
#include "tui/screen/text_row.h"
#include "tui/screen/theme.h"
#include "tui/state.h"

typedef struct hint {
    int rank;
    const char *line; /* whose key is shown */
    const char *words;
} hint;

enum { MOST_HINTS = 10 };

/* For each mode, after the keys that select and move. */
static const hint HINTS[][MOST_HINTS] = {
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
                         {7, "rotate . z step", "bend"},
                         {1, "toggle mode weights", "pose"}},
};

static void add_hint(pt_text_row *row, const pt_poser *poser, hint own)
{
    const pt_key key = pt_bindings_key(poser->bindings, poser->editor->mode, own.line);
    const bool stops = poser->playback.playing && strcmp(own.line, "play") == 0;
    if (key != PT_KEY_NONE) {
        pt_text_row_add(row, own.rank, PT_STYLE_STRONG, " %s", pt_key_to_name(key).text);
        pt_text_row_add(row, own.rank, PT_STYLE_PLAIN, " %s ", stops ? "stop" : own.words);
    }
}

static void add_nudge_hint(pt_text_row *row, const pt_poser *poser)
{
    static const char *const LINES[] = {"nudge x step", "nudge y step", "nudge z step"};
    for (int axis = 0; axis < 3; axis++) {
        const pt_key key = pt_bindings_key(poser->bindings, poser->editor->mode, LINES[axis]);
        const pt_rgba colour = {(uint8_t)(pt_axis_colours[axis].r * 7 / 8),
                                (uint8_t)(pt_axis_colours[axis].g * 3 / 4), pt_axis_colours[axis].b, 255};
        pt_text_row_add(row, 0, (pt_text_style){.colour = colour, .bold = true}, " %s",
                        key == PT_KEY_NONE ? "" : pt_key_to_name(key).text);
    }
    pt_text_row_add(row, 0, PT_STYLE_PLAIN, " move ");
    if (poser->editor->mode == PT_MODE_POSE) {
        pt_text_row_add(row, 6, PT_STYLE_PLAIN, "(Shift: back) ");
    }
    if (pt_editor_latched_axis(poser->editor) >= 0) {
        add_hint(row, poser,
                 (hint){poser->editor->mode == PT_MODE_POSE ? 2 : 11, "latch off", "free arrows"});
    }
}

static void add_offer(pt_text_row *row, const pt_poser *poser)
{
    const pt_key key = pt_bindings_key(poser->bindings, poser->editor->mode, "tutorial");
    pt_text_row_add(row, 2, PT_STYLE_MODE, " %s%stutorial ",
                    key == PT_KEY_NONE ? "" : pt_key_to_name(key).text, key == PT_KEY_NONE ? ":" : " ");
}

void pt_poser_draw_hints(const pt_poser *poser, pt_area area)
{
    const pt_mode mode = poser->editor->mode;
    pt_text_row row = {0};
    pt_text_row_add(&row, 0, PT_STYLE_ERROR, "%s", poser->offers_recovery ? " :recover?" : "");
    if (poser->steering.on) {
        pt_text_row_add(&row, 0, PT_STYLE_PLAIN,
                        " Left Right turn  Up Down speed  Space pause  a %s  Esc leave",
                        poser->steering.records ? "keep" : "record");
    } else if (poser->panels.keys == PT_KEYS_IN_OUTLINER) {
        pt_text_row_add(&row, 0, PT_STYLE_PLAIN, " Up Down go  Left Right fold  Enter choose  Esc leave");
    } else {
        add_hint(&row, poser,
                 mode == PT_MODE_OBJECT ? (hint){1, "next object", "object"}
                                        : (hint){1, "next joint", "joint"});
        add_nudge_hint(&row, poser);
        for (int i = 0; i < MOST_HINTS && HINTS[mode][i].line; i++) {
            add_hint(&row, poser, HINTS[mode][i]);
        }
        if (poser->tutorial.is_offered) {
            add_offer(&row, poser);
        }
        add_hint(&row, poser, (hint){0, "help keys", "help"});
        pt_text_row_add(&row, mode == PT_MODE_POSE ? 3 : 11, PT_STYLE_STRONG, " :q");
        pt_text_row_add(&row, mode == PT_MODE_POSE ? 3 : 11, PT_STYLE_PLAIN, " quit");
    }
    pt_text_row_draw(&row, &poser->screen, area);
}
