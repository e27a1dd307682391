#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"

/* Seconds. A log gets a line now and then, where a terminal gets one line that changes. */
static const double QUIET_START = 0.5;
static const double TERMINAL_INTERVAL = 0.1;
static const double LOG_INTERVAL = 2;

static const int STOP_SIGNALS[PT_STOP_SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t caught_signal;

static void note_signal(int number)
{
    caught_signal = number;
}

static void start(pt_meter *meter)
{
    *meter = (pt_meter){
        .running = true, .started = pt_clock_now(), .pass = 1, .is_terminal = isatty(STDERR_FILENO)};
    meter->shown = meter->started;

    /* A second signal acts at once, in case the render is stuck on a full pipe. */
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    for (int i = 0; i < PT_STOP_SIGNAL_COUNT; i++) {
        sigaction(STOP_SIGNALS[i], NULL, &meter->old_actions[i]);
        if (meter->old_actions[i].sa_handler != SIG_IGN) {
            sigaction(STOP_SIGNALS[i], &action, NULL);
        }
    }
}

/* The pace is measured within one pass and from its first frame on, so that neither the passes before it nor
 * its preparation count as the cost of its frames. */
static void measure_pace(pt_meter *meter, int done, double now)
{
    const bool is_new_pass = meter->done > 0 && done <= meter->done;
    meter->pass += is_new_pass;
    if (is_new_pass || meter->done == 0) {
        meter->pass_started = now;
        meter->done_then = done;
    }
    meter->done = done;
}

static void print_line(const pt_meter *meter, int total, double now, bool terminal)
{
    const double left =
        (now - meter->pass_started) * (total - meter->done) / (meter->done - meter->done_then);
    char pass[32] = "";
    if (meter->pass > 1) {
        snprintf(pass, sizeof pass, " in pass %d", meter->pass);
    }
    fprintf(stderr, "%sposetty: frame %d of %d, %.0f s left%s%s", terminal ? "\r" : "", meter->done, total,
            ceil(left), pass, terminal ? "\033[K" : "\n");
}

static void clear_line(pt_meter *meter)
{
    if (meter->line_open) {
        fputs("\r\033[K", stderr);
    }
    meter->line_open = false;
}

static bool step(void *context, int done, int total)
{
    pt_meter *meter = context;
    if (!meter->running) {
        start(meter);
    }
    const double now = pt_clock_now();
    measure_pace(meter, done, now);
    const bool terminal = meter->is_terminal;
    const bool due = now - meter->started >= QUIET_START &&
                     now - meter->shown >= (terminal ? TERMINAL_INTERVAL : LOG_INTERVAL);
    if (due && done > meter->done_then && done < total) {
        print_line(meter, total, now, terminal);
        meter->shown = now;
        meter->line_open = terminal;
    }
    if (done == total) {
        clear_line(meter); /* a warning may follow */
    }
    return caught_signal == 0;
}

static void finish(void *context)
{
    pt_meter *meter = context;
    clear_line(meter);
    for (int i = 0; meter->running && i < PT_STOP_SIGNAL_COUNT; i++) {
        sigaction(STOP_SIGNALS[i], &meter->old_actions[i], NULL);
    }
    *meter = (pt_meter){0};
    if (caught_signal) {
        fflush(stdout);
        raise(caught_signal);
    }
}

pt_progress pt_meter_progress(pt_meter *meter)
{
    return (pt_progress){step, finish, meter};
}

static void print_remark(void *context, const char *line)
{
    (void)context;
    fprintf(stderr, "posetty: %s\n", line);
}

void pt_tell_concessions(const char *path, const pt_render_result *result)
{
    if (*result->concessions) {
        pt_report(&(pt_reporter){print_remark, NULL}, "%s: to fit, it is %s", path, result->concessions);
    }
}
