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
    *meter = (pt_meter){.running = true, .started = pt_clock_now()};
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

static bool step(void *context, int done, int total)
{
    pt_meter *meter = context;
    if (!meter->running) {
        start(meter);
    }
    const double now = pt_clock_now();
    const bool terminal = isatty(STDERR_FILENO);
    const bool due = now - meter->started >= QUIET_START &&
                     now - meter->shown >= (terminal ? TERMINAL_INTERVAL : LOG_INTERVAL);
    if (due && done > 0 && done < total) {
        const double left = (now - meter->started) * (total - done) / done;
        fprintf(stderr, "%sposetty: frame %d of %d, %.0f s left%s", terminal ? "\r" : "", done, total,
                ceil(left), terminal ? "\033[K" : "\n");
        meter->shown = now;
        meter->line_open = terminal;
    }
    return caught_signal == 0;
}

static void finish(void *context)
{
    pt_meter *meter = context;
    if (meter->line_open) {
        fputs("\r\033[K", stderr);
    }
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

void pt_tell_concessions(const char *path, const pt_render_result *result)
{
    if (*result->concessions) {
        fprintf(stderr, "posetty: %s: to fit, it is %s\n", path, result->concessions);
    }
}
