/* The poser's state, and the parts that work on all of it. */
#ifndef PT_TUI_STATE_H
#define PT_TUI_STATE_H

#include "tui/bindings.h"
#include "tui/canvas.h"
#include "tui/pager.h"
#include "tui/playback.h"
#include "tui/poser.h"
#include "tui/prompt.h"

/* The last key that ran a command, to tell when it is being held. */
typedef struct pt_held_key {
    pt_key key;
    double pressed; /* by pt_clock_now */
    bool made_step; /* it has an undo step, which its repeats join */
} pt_held_key;

struct pt_poser {
    pt_editor *editor;
    const pt_key_binding *bindings;
    pt_tty tty;
    pt_screen screen;
    pt_viewport viewport;
    pt_canvas canvas;
    pt_playback playback;
    pt_prompt prompt;
    pt_pager pager;
    pt_held_key held;

    /* Takes the place of the hints until the next key. */
    char message[512];
    bool message_is_error;
    size_t inbox_at_progress; /* keys from here on may cancel a long command */

    /* What of the screen is out of date. */
    bool text_is_stale, picture_is_stale, screen_is_spoilt;
};

/* keys.c: acts on all the events that are waiting. */
void pt_poser_take_events(pt_poser *poser);

/* keys.c: runs a line as the user's own, showing its error if it fails. */
void pt_poser_run_line(pt_poser *poser, const char *line);

/* display.c: queues a frame, if anything has changed. */
pt_status pt_poser_draw(pt_poser *poser, pt_error *error);

/* status.c: the status line, and under it the message or the hints. */
void pt_poser_draw_status(pt_poser *poser, pt_area area);

/* status.c: the decimals that show a change of one step. */
int pt_poser_decimals(const pt_poser *poser);

/* key_help.c: the page behind '?'. */
void pt_poser_write_help(const pt_poser *poser, pt_buffer *text);

/* poser_commands.c; their context is the poser. */
extern const pt_command pt_poser_commands[];

#endif
