/* The real poser on a pseudo-terminal, at the far end of a simulated link to a sixel terminal. */
#ifndef BENCH_SIMULATED_LINK_H
#define BENCH_SIMULATED_LINK_H

#include <sys/types.h>

#include "base/buffer.h"

enum { LINE_WIDTH = 800, LINE_HEIGHT = 600 }; /* of the poser's picture */

/* Start with the first two. Times are by pt_clock_now. */
typedef struct line {
    double bytes_a_second; /* INFINITY for no limit */
    double round_trip;

    int master;
    pid_t child;
    bool broken;
    char home[32];
    pt_buffer
        received; /* all that the poser has written; the link buffers without limit, as SSH nearly does */
    size_t parsed;
    double busy_until; /* when the last byte that was parsed has entered the link */
    pt_buffer upstream;
    size_t delivered;

    bool image_in_frame, whole_in_frame;
    pt_buffer frames; /* of line_frame: those with an image, in order */
    size_t frame_start;
} line;

typedef struct line_frame {
    double shown; /* when its last byte reaches the terminal */
    size_t bytes;
    bool whole; /* it has an image of LINE_WIDTH x LINE_HEIGHT */
} line_frame;

/* Runs the program that the variable POSETTY names. The caller closes the line, also on failure. */
pt_status line_open(line *self, const char *model, pt_error *error);
void line_close(line *self);

/* The key is pressed now, and reaches the poser after half a round trip. */
void line_type(line *self, const char *key);

/* Carries bytes both ways until then, or until there are this many frames. */
void line_run(line *self, double until, int frame_count);

int line_frame_count(const line *self);
line_frame line_frame_at(const line *self, int index);

#endif
