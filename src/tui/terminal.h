/* The terminal as the poser uses it: the line, the screen's text, and the modes that are switched on
 * meanwhile. */
#ifndef PT_TUI_TERMINAL_H
#define PT_TUI_TERMINAL_H

#include "term/tty.h"
#include "tui/screen/screen.h"

typedef struct pt_terminal {
    pt_tty tty;
    pt_screen screen;
    bool mouse_in_pixels; /* mouse positions are reported in pixels, not cells */
    bool reports_hover;   /* motion is reported with no button down */
    bool set_alt_escape;  /* the poser has made Alt send Esc, and must undo that */
    size_t job_start;     /* the event queue's size when a long job began; only later keys cancel the job */
} pt_terminal;

/* Switches the poser's modes on, and asks the terminal what it can do. */
void pt_terminal_enter(pt_terminal *terminal);

/* Switches the modes off, and restores the user's screen. */
void pt_terminal_leave(pt_terminal *terminal);

/* Makes a crash restore the terminal too. */
void pt_terminal_prepare_for_crash(const pt_terminal *terminal);

/* Sends what is queued, but does not wait long for a stalled link. */
void pt_terminal_flush(pt_terminal *terminal);

/* Appends the sequences that change how the mouse is reported, if any change is due. */
void pt_terminal_update_mouse_modes(pt_terminal *terminal, bool wants_hover, pt_buffer *out);

/* Appends the sequence that makes Alt send Esc, if the terminal has said that it does not. xterm starts so.
 */
void pt_terminal_update_key_modes(pt_terminal *terminal, pt_buffer *out);

/* The position of a mouse event in cells from the screen's top left; a cell's centre is at a half. */
void pt_terminal_mouse_position(const pt_terminal *terminal, const pt_mouse *event, float *x, float *y);

/* Queues one frame. The text goes first, since it would erase parts of the image. */
void pt_terminal_queue_frame(pt_terminal *terminal, const pt_buffer *text, const pt_buffer *image);

#endif
