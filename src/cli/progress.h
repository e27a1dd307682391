/* A render's or a bake's progress on standard error. While one runs, a signal to stop cancels it, so that its
 * temporary file is removed; the signal takes effect once that is done. */
#ifndef PT_CLI_PROGRESS_H
#define PT_CLI_PROGRESS_H

#include <signal.h>

#include "output/render_request.h"

enum { PT_STOP_SIGNAL_COUNT = 3 };

/* How fast frames are done. It is measured within one pass and from that pass's first frame on, so that
 * neither earlier passes nor preparation count as the cost of a frame. A zeroed one is ready. */
typedef struct pt_frame_rate_estimate {
    int earlier_passes;
    int first_done, done;
    double first_time, time; /* seconds at which those counts were reached */
} pt_frame_rate_estimate;

/* A count that does not go up starts a pass. */
void pt_frame_rate_estimate_update(pt_frame_rate_estimate *pace, int done, double now);

/* In this pass; negative while there is nothing to tell it from. */
double pt_frame_rate_estimate_seconds_left(const pt_frame_rate_estimate *pace, int total);

/* A zeroed one is ready. */
typedef struct pt_progress_meter {
    bool running;
    bool is_terminal, line_open;
    double started, shown; /* seconds, by pt_clock_now */
    pt_frame_rate_estimate pace;
    struct sigaction old_actions[PT_STOP_SIGNAL_COUNT];
} pt_progress_meter;

pt_progress pt_progress_meter_callbacks(pt_progress_meter *meter);

/* Says what a finished GIF gave up to fit, if anything. */
void pt_print_quality_reductions(const char *path, const pt_render_result *result);

#endif
