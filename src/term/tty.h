/* The connection to a terminal. Writes are queued and never block, so keys and signals are received even when
 * the link has stalled. Replies go to the probe and the pacer; the user's events wait in a queue. */
#ifndef PT_TERM_TTY_H
#define PT_TERM_TTY_H

#include "base/buffer.h"
#include "term/frame_pacer.h"
#include "term/probe.h"
#include "term/signals.h"

/* Ends whatever sequence the terminal is in the middle of, such as an image. */
#define PT_CANCEL_SEQUENCE "\030\033\\"

/* A terminal with synchronised output shows all that comes between PT_SYNC_BEGIN and PT_SYNC_END at once. */
#define PT_SYNC_BEGIN "\033[?2026h"
#define PT_SYNC_END "\033[?2026l"

/* What the user did. */
typedef struct pt_user_event {
    pt_event_kind kind;
    pt_key key;
    pt_mouse mouse;
    double time; /* at which it was read, by pt_clock_now */
} pt_user_event;

typedef struct pt_tty {
    int input, output, wake;
    bool owns_input;
    struct termios original;
    pt_extent grid;   /* columns and rows; never zero */
    pt_extent window; /* pixels, as the kernel has them */
    pt_probe probe;
    pt_pacer pacer;

    /* Set here, and cleared by whoever acts on them. */
    pt_signals signals;
    bool probe_finished; /* a round of queries has been answered */
    bool hung_up;

    pt_buffer output_queue; /* anyone may append */
    size_t sent;            /* bytes of `output_queue` */
    pt_buffer event_queue;  /* of pt_user_event */
    size_t taken;
    pt_input parser;
    double last_received, last_queried;
    int pending_queries;
} pt_tty;

/* Takes over the terminal that both descriptors are on, in raw mode, and the signals. */
pt_status pt_tty_open(pt_tty *tty, int input, int output, pt_error *error);

/* As pt_tty_open, for the terminal that one descriptor is on. Then waits a while for the probe's answers.
 * False, with nothing to close, if there is no terminal, or it is dumb, or the job is in the background. */
bool pt_tty_open_and_probe(pt_tty *tty, int descriptor);

/* Restores the terminal and the signals. A stop signal that had arrived then takes effect. */
void pt_tty_close(pt_tty *tty);

/* Enter and leave raw mode, around a suspension. */
void pt_tty_enter(pt_tty *tty);
void pt_tty_leave(pt_tty *tty);

void pt_tty_read_size(pt_tty *tty);

/* Queues queries that end with DA1. */
void pt_tty_query(pt_tty *tty, const char *queries);

/* Counts what is queued as a frame. */
void pt_tty_end_frame(pt_tty *tty);

/* Sends and receives until something happens or the time comes, by pt_clock_now. INFINITY waits for ever. */
void pt_tty_wait(pt_tty *tty, double until);

/* Sends what is queued, for up to this many seconds. What is then left is dropped, and any sequence that was
 * cut short is cancelled by the next write. */
void pt_tty_flush(pt_tty *tty, double seconds);

/* Waits a while for the replies that are still due, which the shell would otherwise get. */
void pt_tty_collect_replies(pt_tty *tty);

bool pt_tty_next_event(pt_tty *tty, pt_user_event *event);

/* Takes the first press of this key out of the queue, if it came after the queue had this many bytes. */
bool pt_tty_take_key(pt_tty *tty, pt_key key, size_t after);

#endif
