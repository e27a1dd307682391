/* A render's or a bake's progress on standard error. While one runs, a signal to stop cancels it, so that its
 * temporary file is removed; the signal takes effect once that is done. */
#ifndef PT_CLI_PROGRESS_H
#define PT_CLI_PROGRESS_H

#include <signal.h>

#include "output/render.h"

enum { PT_STOP_SIGNAL_COUNT = 3 };

/* A zeroed one is ready. */
typedef struct pt_meter {
    bool running;
    bool is_terminal, line_open;
    double started, shown; /* seconds, by pt_clock_now */
    int pass;              /* from 1 */
    int done;
    double pass_started; /* at the first frame of this pass that was done */
    int done_then;
    struct sigaction old_actions[PT_STOP_SIGNAL_COUNT];
} pt_meter;

pt_progress pt_meter_progress(pt_meter *meter);

/* Says what a finished GIF gave up to fit, if anything. */
void pt_tell_concessions(const char *path, const pt_render_result *result);

#endif
