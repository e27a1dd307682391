#include "cli/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "os/clock.h"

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

static void start(pt_progress_meter *meter)
{
    *meter =
        (pt_progress_meter){.running = true, .started = pt_clock_now(), .is_terminal = isatty(STDERR_FILENO)};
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

void pt_frame_rate_estimate_update(pt_frame_rate_estimate *estimate, int done, double now)
{
    const bool is_new_pass = estimate->done > 0 && done <= estimate->done;
    estimate->earlier_passes += is_new_pass;
    if (is_new_pass || estimate->done == 0) {
        estimate->first_done = done;
        estimate->first_time = now;
    }
    estimate->done = done;
    estimate->time = now;
}

double pt_frame_rate_estimate_seconds_left(const pt_frame_rate_estimate *estimate, int total)
{
    const int measured = estimate->done - estimate->first_done;
    return measured > 0 ? (estimate->time - estimate->first_time) * (total - estimate->done) / measured : -1;
}

static void print_line(const pt_progress_meter *meter, int total, double seconds_left)
{
    char pass[32] = "";
    if (meter->estimate.earlier_passes > 0) {
        snprintf(pass, sizeof pass, " in pass %d", meter->estimate.earlier_passes + 1);
    }
    fprintf(stderr, "%sposetty: frame %d of %d, %.0f s left%s%s", meter->is_terminal ? "\r" : "",
            meter->estimate.done, total, ceil(seconds_left), pass, meter->is_terminal ? "\033[K" : "\n");
}

static void clear_line(pt_progress_meter *meter)
{
    if (meter->line_open) {
        fputs("\r\033[K", stderr);
    }
    meter->line_open = false;
}

static bool step(void *context, int done, int total)
{
    pt_progress_meter *meter = context;
    if (!meter->running) {
        start(meter);
    }
    const double now = pt_clock_now();
    pt_frame_rate_estimate_update(&meter->estimate, done, now);
    const double left = pt_frame_rate_estimate_seconds_left(&meter->estimate, total);
    const bool terminal = meter->is_terminal;
    const bool due = now - meter->started >= QUIET_START &&
                     now - meter->shown >= (terminal ? TERMINAL_INTERVAL : LOG_INTERVAL);
    if (due && left >= 0 && done < total) {
        print_line(meter, total, left);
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
    pt_progress_meter *meter = context;
    clear_line(meter);
    for (int i = 0; meter->running && i < PT_STOP_SIGNAL_COUNT; i++) {
        sigaction(STOP_SIGNALS[i], &meter->old_actions[i], NULL);
    }
    *meter = (pt_progress_meter){0};
    if (caught_signal) {
        fflush(stdout);
        raise(caught_signal);
    }
}

pt_progress pt_progress_meter_callbacks(pt_progress_meter *meter)
{
    return (pt_progress){step, finish, meter};
}

static void print_remark(void *context, const char *line)
{
    (void)context;
    fprintf(stderr, "posetty: %s\n", line);
}

void pt_print_quality_reductions(const char *path, const pt_render_result *result)
{
    if (*result->quality_reductions) {
        pt_report(&(pt_reporter){print_remark, NULL}, "%s: to fit, it is %s", path,
                  result->quality_reductions);
    }
}
