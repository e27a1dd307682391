/* When to send the next frame, and how large it may be. A finished write says nothing of the screen, since
 * SSH alone buffers seconds of a slow link, so each frame ends with a query and at most two go unanswered.
 * The pacer does no I/O and reads no clock; times are seconds. */
#ifndef PT_TERM_FRAME_PACER_H
#define PT_TERM_FRAME_PACER_H

#include <stdbool.h>
#include <stddef.h>

enum { PT_FRAMES_IN_FLIGHT = 2 };

typedef struct pt_frame_in_flight {
    double sent;
    size_t bytes;
} pt_frame_in_flight;

/* A zeroed pacer expects no answers, and sends at a fixed rate. */
typedef struct pt_pacer {
    bool expects_answers;
    double rate_cap; /* bytes a second, where a multiplexer's answers prove nothing; 0 for none */
    int count;
    pt_frame_in_flight in_flight[PT_FRAMES_IN_FLIGHT]; /* oldest first */
    int timed_out_count; /* frames whose answers are no longer waited for, but may come */
    double last_sent, last_answered;
    size_t last_bytes;
    double round_trip;                   /* the shortest seen; 0 until then */
    double rate;                         /* bytes a second; 0 until a frame was large enough to measure it */
    double recent_bytes, recent_seconds; /* decaying sums behind the rate, so that large frames count most */
} pt_pacer;

/* The terminal has answered some query after this long, so it will answer the frames' queries. */
void pt_pacer_add_round_trip(pt_pacer *pacer, double round_trip);

/* The time from which a frame may be sent, unless an answer comes sooner. */
double pt_pacer_next_time(const pt_pacer *pacer);

/* True if the frame is to end with PT_QUERY_FRAME. */
bool pt_pacer_send(pt_pacer *pacer, size_t bytes, double now);

void pt_pacer_answered(pt_pacer *pacer, double now);

/* The bytes that the link carries in this long; SIZE_MAX if it has not been seen to be slow. */
size_t pt_pacer_budget(const pt_pacer *pacer, double seconds);

/* The time that the link may still need for the frames in flight. */
double pt_pacer_backlog(const pt_pacer *pacer);

#endif
