/* A render's or a bake's progress on standard error. While one runs, a signal to stop cancels it, so that its
 * temporary file is removed; the signal takes effect once that is done. */
#ifndef PT_CLI_PROGRESS_H
#define PT_CLI_PROGRESS_H

#include <signal.h>

#include "output/render_request.h"

enum { PT_STOP_SIGNAL_COUNT = 3 };

/* How fast frames are rendered. The rate is measured within one pass and from that pass's first frame on,
 * so that neither earlier passes nor preparation count as the cost of a frame. A zeroed estimate is ready. */
typedef struct pt_frame_rate_estimate {
    int earlier_passes;
    int first_done, done;
    double first_time, time; /* seconds at which first_done and done were reached */
} pt_frame_rate_estimate;

/* Records that `done` frames are finished. A count that does not go up starts a new pass. */
void pt_frame_rate_estimate_update(pt_frame_rate_estimate *estimate, int done, double now);

/* The seconds left in this pass; negative until the rate is known. */
double pt_frame_rate_estimate_seconds_left(const pt_frame_rate_estimate *estimate, int total);

/* A zeroed meter is ready. */
typedef struct pt_progress_meter {
    bool running;
    bool is_terminal, line_open;
    double started, shown; /* seconds, by pt_clock_now */
    pt_frame_rate_estimate estimate;
    struct sigaction old_actions[PT_STOP_SIGNAL_COUNT];
} pt_progress_meter;

pt_progress pt_progress_meter_callbacks(pt_progress_meter *meter);

/* Prints how a finished GIF was reduced to fit, if it was. */
void pt_print_quality_reductions(const char *path, const pt_render_result *result);

#endif
