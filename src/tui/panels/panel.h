/* A panel is a rectangle of text beside or under the viewport. To add a panel, define a pt_panel_type in a
 * file of this folder, and name it in table.h. */
#ifndef PT_TUI_PANELS_PANEL_H
#define PT_TUI_PANELS_PANEL_H

#include "term/input.h"
#include "tui/controls/command_runner.h"
#include "tui/controls/recovery.h"
#include "tui/controls/walk_steering.h"
#include "tui/dialogs/prompt.h"
#include "tui/screen/screen.h"

typedef struct pt_panel pt_panel;

/* What all panels share; the pointers are borrowed. A panel changes the document only through the runner. */
typedef struct pt_panel_context {
    pt_editor *editor;
    pt_command_runner *runner;
    pt_prompt *prompt;
    const pt_screen *screen;
    const pt_key_binding *const *bindings;
    const pt_message *message;
    const pt_playback *playback;
    const pt_steering *steering;
    const pt_tutorial *tutorial;
    const pt_recovery *recovery;

    int screen_columns; /* at the last layout */
    pt_panel *focused;  /* gets keys before the key bindings do; NULL while the viewport has the focus */
} pt_panel_context;

typedef enum pt_panel_side { PT_PANEL_LEFT, PT_PANEL_RIGHT, PT_PANEL_BOTTOM } pt_panel_side;

/* The heading under which help lists a panel's commands. */
typedef enum pt_panel_help_section { PT_PANEL_HELP_VIEW, PT_PANEL_HELP_PLAYBACK } pt_panel_help_section;

/* A press of a mouse button or a turn of the wheel in a panel, or a drag that started there. */
typedef struct pt_panel_mouse {
    const pt_mouse *event;
    float x, y; /* in cells from the panel's top left; a cell's centre is at a half */
} pt_panel_mouse;

/* `name`, `size` and `draw` are required. */
typedef struct pt_panel_type {
    const char *name;
    pt_panel_side side;

    /* The panel's columns at the left or right, or its rows at the bottom; 0 collapses it. `available` is
     * what the panels further out have left. */
    int (*size)(const pt_panel *panel, pt_area available);

    size_t state_size;         /* of pt_panel.state */
    const void *initial_state; /* copied there; NULL for zeros */

    /* Fills panel->area, which is not empty. */
    void (*draw)(pt_panel *panel);

    /* Called while the panel has the focus. Returns false to pass the key on to the key bindings. */
    bool (*key)(pt_panel *panel, pt_key key);

    /* Returns true for a press to receive the drag that follows it. */
    bool (*mouse)(pt_panel *panel, pt_panel_mouse mouse);

    bool starts_hidden;
    bool toggle_moves_focus; /* to the panel as it opens, and to the viewport as it closes */

    const char *toggle_summary; /* the help for `toggle NAME`; without it there is no such command */
    const char *focus_command;  /* the name of a command that opens the panel and gives or takes the focus */
    const char *focus_summary;
    const pt_command *commands; /* further commands, whose context is the pt_panel */
    pt_panel_help_section help_section;

    const char *key_hints;      /* replace the usual hints while the panel has the focus */
    const char *no_room_advice; /* follows "No room for the NAME; " */
} pt_panel_type;

struct pt_panel {
    const pt_panel_type *type;
    pt_panel_context *context;
    void *state; /* owned */
    bool is_hidden;
    pt_area area; /* at the last layout; empty if the panel is hidden or collapsed */
};

static inline bool pt_panel_has_focus(const pt_panel *panel)
{
    return panel->context->focused == panel;
}

static inline void pt_panel_take_focus(pt_panel *panel)
{
    panel->context->focused = panel;
}

#endif
