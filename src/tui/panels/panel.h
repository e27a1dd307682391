/* A panel is a rectangle beside or under the viewport. To add a panel, define a pt_panel_type in a
 * file of this folder, and name it in table.h. */
#ifndef PT_TUI_PANELS_PANEL_H
#define PT_TUI_PANELS_PANEL_H

#include "term/input.h"
#include "tui/controls/command_runner.h"
#include "tui/controls/key_repeat.h"
#include "tui/controls/recovery.h"
#include "tui/controls/time_view.h"
#include "tui/controls/walk_steering.h"
#include "tui/dialogs/prompt.h"
#include "tui/screen/screen.h"
#include "tui/viewport/canvas.h"

typedef struct pt_panel pt_panel;

/* What all panels share; the pointers are borrowed. A panel changes the document only through the runner. */
typedef struct pt_panel_context {
    pt_editor *editor;
    pt_command_runner *runner;
    pt_prompt *prompt;
    const pt_screen *screen;
    const pt_canvas *canvas;
    const pt_key_binding *const *bindings;
    const pt_key_repeat *key_repeat;
    const pt_message *message;
    const pt_playback *playback;
    const pt_steering *steering;
    const pt_tutorial *tutorial;
    const pt_recovery *recovery;
    pt_time_view time_view;

    pt_panel *panels; /* in the table's order */
    int panel_count;
    unsigned use_count; /* the highest of the panels' `last_used` */
    int screen_columns; /* at the last layout */
    pt_panel *focused;  /* gets keys before the key bindings do; NULL while the viewport has the focus */
} pt_panel_context;

typedef enum pt_panel_side {
    PT_PANEL_LEFT,
    PT_PANEL_RIGHT,
    PT_PANEL_BOTTOM, /* a bar across the whole screen */
    PT_PANEL_SHEET   /* a large panel, beside the viewport or under it as the screen's shape suits */
} pt_panel_side;

/* One row of a panel's help. */
typedef struct pt_panel_key {
    const char *keys;    /* such as "Up Down" */
    const char *hint;    /* a word or two for the hint line; NULL leaves the row out of that line */
    const char *summary; /* a sentence for the page of keys */
} pt_panel_key;

/* The heading under which help lists a panel's commands. */
typedef enum pt_panel_help_section { PT_PANEL_HELP_VIEW, PT_PANEL_HELP_PLAYBACK } pt_panel_help_section;

/* A press of a mouse button or a turn of the wheel in a panel, or a drag that started there. */
typedef struct pt_panel_mouse {
    const pt_mouse *event;
    float x, y; /* in cells from the panel's top left; a cell's centre is at a half */
} pt_panel_mouse;

/* `name` and `draw` are required, and so is `size`, except for a sheet. */
typedef struct pt_panel_type {
    const char *name;
    const char *title; /* in messages and help; `name` if NULL */
    pt_panel_side side;

    /* The columns that the panel wants at the left or right, or its rows at the bottom; 0 collapses it.
     * `available` is what the bars further out have left. Any panel but a bar may get another size. */
    int (*size)(const pt_panel *panel, pt_area available);
    int min_columns, min_rows; /* of the area, for any panel but a bar */

    size_t state_size;         /* of pt_panel.state */
    const void *initial_state; /* copied there; NULL for zeros */

    /* Frees what the state owns. */
    void (*release)(pt_panel *panel);

    /* Fills panel->area, which is not empty. */
    void (*draw)(pt_panel *panel);

    /* Called while the panel has the focus. Returns false to pass the key on to the key bindings, or for
     * Esc to give up the focus. */
    bool (*key)(pt_panel *panel, pt_key key);

    /* Returns true for a press to receive the drag that follows it. */
    bool (*mouse)(pt_panel *panel, pt_panel_mouse mouse);

    /* Called when the button of such a drag is released. */
    void (*end_drag)(pt_panel *panel);

    bool starts_hidden;
    bool toggle_moves_focus; /* to the panel as it opens, and to the viewport as it closes */

    const char *toggle_summary; /* the help for `toggle NAME`; without it there is no such command */
    const char *focus_command;  /* the name of a command that opens the panel and gives or takes the focus */
    const char *focus_summary;
    const pt_command *commands; /* further commands, whose context is the pt_panel */
    pt_panel_help_section help_section;

    /* The keys of the focused panel, the most important first; ends with a zeroed row. */
    const pt_panel_key *keys;

    /* The keys that `key` takes and that a count repeats; NULL, or a list that ends with PT_KEY_NONE. */
    const pt_key *counted_keys;

    /* Other rows for the hint line, as during a search; NULL for `keys`. */
    const pt_panel_key *(*current_keys)(const pt_panel *panel);

    const char *no_room_advice; /* follows "No room for the NAME; " */
} pt_panel_type;

struct pt_panel {
    const pt_panel_type *type;
    pt_panel_context *context;
    void *state; /* owned */
    bool is_hidden;
    pt_area area; /* at the last layout; empty if the panel is hidden or collapsed */

    /* Kept by the layout. */
    int growth;         /* steps by which the user has made the panel larger */
    unsigned last_used; /* the panel with the lowest value is the first to give way */
    bool lacks_room;
    bool gives_way; /* it lacks room only because other panels are open */
    pt_canvas_image image;
    pt_buffer image_bytes; /* of this frame */
    bool shows_image;      /* in this frame */
};

static inline bool pt_panel_has_focus(const pt_panel *panel)
{
    return panel->context->focused == panel;
}

static inline void pt_panel_take_focus(pt_panel *panel)
{
    panel->context->focused = panel;
}

static inline const char *pt_panel_title(const pt_panel *panel)
{
    return panel->type->title ? panel->type->title : panel->type->name;
}

/* Whether the panel of a type is open, and had room at the last layout. */
bool pt_panel_is_shown(const pt_panel_context *context, const pt_panel_type *type);

/* The pixels of an image that fills an area of the screen; 0x0 if the terminal shows only text. */
pt_extent pt_panel_image_size(const pt_panel *panel, pt_area area);

/* Shows an opaque picture of that size, in a part of the panel's area. Call it at most once in each `draw`.
 */
void pt_panel_show_image(pt_panel *panel, pt_area area, const pt_picture *picture);

#endif
