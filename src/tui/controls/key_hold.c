#include "tui/controls/key_hold.h"

#include <math.h>

/* Seconds from a press to its first repeat. Systems use 0.2 to 1. */
static const double MIN_PAUSE = 0.15;
static const double MAX_PAUSE = 1.1;

/* Mean seconds between repeats. Systems use 0.02 to 0.09; a script is faster, and a tapping finger slower. */
static const double MIN_INTERVAL = 0.014;
static const double MAX_INTERVAL = 0.095;

static const double SECONDS_PER_SPEED = 0.5;
static const double MAX_SPEED = 100;

static pt_hold_phase next_phase(pt_hold_phase phase, double gap)
{
    const bool was_alone = phase == PT_HOLD_PRESSED || phase == PT_HOLD_PAUSED;
    if (gap >= MIN_PAUSE) {
        return was_alone && gap <= MAX_PAUSE ? PT_HOLD_PAUSED : PT_HOLD_PRESSED;
    }
    return phase == PT_HOLD_PAUSED || phase == PT_HOLD_REPEATING ? PT_HOLD_REPEATING : PT_HOLD_BURST;
}

int pt_key_hold_press(pt_key_hold *hold, pt_key key, double time)
{
    const double gap = key == hold->key ? time - hold->last_time : (double)INFINITY;
    hold->key = key;
    hold->last_time = time;
    hold->phase = next_phase(hold->phase, gap);
    if (hold->phase != PT_HOLD_REPEATING) {
        hold->stream_start = time;
        hold->repeats = 0;
        return 1;
    }
    const double seconds = time - hold->stream_start;
    const double interval = seconds / ++hold->repeats;

    /* Keys that arrive together have waited for the link or the program. More steps would add to the delay.
     */
    const bool is_backlog = gap < MIN_INTERVAL / 2;
    if (is_backlog || interval < MIN_INTERVAL || interval > MAX_INTERVAL) {
        return 1;
    }
    return (int)fmin(1 + seconds / SECONDS_PER_SPEED, MAX_SPEED);
}
