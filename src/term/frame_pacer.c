#include "term/frame_pacer.h"

#include <math.h>
#include <stdint.h>

static const double SHORTEST_INTERVAL = 1.0 / 120;

/* The pace for a terminal that does not answer. */
static const double UNPACED_INTERVAL = 1.0 / 15;
static const double UNPACED_RATE = 250e3;

/* An answer is given up after this long, plus the frame's time on a very slow link. */
static const double ANSWER_TIMEOUT = 1.5;
static const double SLOWEST_RATE = 20e3;

/* The weight that earlier frames keep in the rate, after each new frame. */
static const double RATE_DECAY = 0.6;

/* A smaller frame tells the round trip, but not the rate. */
enum { MIN_RATE_SAMPLE_BYTES = 1500 };

void pt_pacer_add_round_trip(pt_pacer *pacer, double round_trip)
{
    pacer->expects_answers = true;
    pacer->round_trip = pacer->round_trip > 0 ? fmin(pacer->round_trip, round_trip) : round_trip;
}

static double deadline(const pt_pacer *pacer)
{
    const pt_frame_in_flight *oldest = &pacer->in_flight[0];
    return fmax(oldest->sent, pacer->last_answered) + ANSWER_TIMEOUT + 2 * pacer->round_trip +
           (double)oldest->bytes / SLOWEST_RATE;
}

double pt_pacer_next_time(const pt_pacer *pacer)
{
    const double bytes = (double)pacer->last_bytes;
    if (!pacer->expects_answers) {
        return pacer->last_sent + fmax(UNPACED_INTERVAL, bytes / UNPACED_RATE);
    }
    if (pacer->count == PT_FRAMES_IN_FLIGHT) {
        return deadline(pacer);
    }
    return pacer->last_sent + fmax(SHORTEST_INTERVAL, pacer->rate_cap > 0 ? bytes / pacer->rate_cap : 0);
}

bool pt_pacer_send(pt_pacer *pacer, size_t bytes, double now)
{
    pacer->last_sent = now;
    pacer->last_bytes = bytes;
    if (pacer->count == PT_FRAMES_IN_FLIGHT) {
        pacer->timed_out_count += pacer->count;
        pacer->count = 0;
        pacer->expects_answers = false;
    }
    if (pacer->expects_answers) {
        pacer->in_flight[pacer->count++] = (pt_frame_in_flight){now, bytes};
    }
    return pacer->expects_answers;
}

/* A frame has the link to itself from when it was sent, or from when the previous frame arrived. */
static void update_estimates(pt_pacer *pacer, const pt_frame_in_flight *frame, double now)
{
    pt_pacer_add_round_trip(pacer, now - frame->sent);
    if (frame->bytes >= MIN_RATE_SAMPLE_BYTES) {
        const double busy = fmax(now - fmax(frame->sent + pacer->round_trip, pacer->last_answered), 1e-4);
        pacer->recent_bytes = pacer->recent_bytes * RATE_DECAY + (double)frame->bytes;
        pacer->recent_seconds = pacer->recent_seconds * RATE_DECAY + busy;
        pacer->rate = pacer->recent_bytes / pacer->recent_seconds;
    }
}

void pt_pacer_answered(pt_pacer *pacer, double now)
{
    if (pacer->timed_out_count > 0) {
        pacer->timed_out_count--;
        pacer->expects_answers = true;
    } else if (pacer->count > 0) {
        update_estimates(pacer, &pacer->in_flight[0], now);
        pacer->in_flight[0] = pacer->in_flight[1];
        pacer->count--;
    }
    pacer->last_answered = now;
}

size_t pt_pacer_budget(const pt_pacer *pacer, double seconds)
{
    double rate = pacer->expects_answers ? pacer->rate : 0;
    if (pacer->rate_cap > 0) {
        rate = rate > 0 ? fmin(rate, pacer->rate_cap) : pacer->rate_cap;
    }
    return rate > 0 ? (size_t)(rate * seconds) : SIZE_MAX;
}

double pt_pacer_backlog(const pt_pacer *pacer)
{
    size_t bytes = 0;
    for (int i = 0; i < pacer->count; i++) {
        bytes += pacer->in_flight[i].bytes;
    }
    return pacer->rate > 0 ? (double)bytes / pacer->rate : 0;
}
