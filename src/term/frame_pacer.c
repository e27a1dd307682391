#include "term/frame_pacer.h"

#include <math.h>
#include <stdint.h>

static const double SHORTEST_INTERVAL = 1.0 / 120;

/* With no answers to go by. */
static const double BLIND_INTERVAL = 1.0 / 15;
static const double BLIND_RATE = 250e3;

/* An answer is given up after this long, plus the frame's time on a very slow link. */
static const double PATIENCE = 1.5;
static const double SLOWEST_RATE = 20e3;

/* What is left of the earlier frames' say in the rate, after each new one. */
static const double FADING = 0.6;

/* A smaller frame tells the round trip, but not the rate. */
enum { TELLING_BYTES = 1500 };

void pt_pacer_add_round_trip(pt_pacer *pacer, double round_trip)
{
    pacer->expects_answers = true;
    pacer->round_trip = pacer->round_trip > 0 ? fmin(pacer->round_trip, round_trip) : round_trip;
}

static double deadline(const pt_pacer *pacer)
{
    const pt_frame_in_flight *oldest = &pacer->flights[0];
    return fmax(oldest->sent, pacer->last_answered) + PATIENCE + 2 * pacer->round_trip +
           (double)oldest->bytes / SLOWEST_RATE;
}

double pt_pacer_next_time(const pt_pacer *pacer)
{
    const double bytes = (double)pacer->last_bytes;
    if (!pacer->expects_answers) {
        return pacer->last_sent + fmax(BLIND_INTERVAL, bytes / BLIND_RATE);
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
        pacer->given_up += pacer->count;
        pacer->count = 0;
        pacer->expects_answers = false;
    }
    if (pacer->expects_answers) {
        pacer->flights[pacer->count++] = (pt_frame_in_flight){now, bytes};
    }
    return pacer->expects_answers;
}

/* A frame has the link to itself from when it was sent, or from when the one before it was through. */
static void learn(pt_pacer *pacer, const pt_frame_in_flight *flight, double now)
{
    pt_pacer_add_round_trip(pacer, now - flight->sent);
    if (flight->bytes >= TELLING_BYTES) {
        const double busy = fmax(now - fmax(flight->sent + pacer->round_trip, pacer->last_answered), 1e-4);
        pacer->recent_bytes = pacer->recent_bytes * FADING + (double)flight->bytes;
        pacer->recent_seconds = pacer->recent_seconds * FADING + busy;
        pacer->rate = pacer->recent_bytes / pacer->recent_seconds;
    }
}

void pt_pacer_answered(pt_pacer *pacer, double now)
{
    if (pacer->given_up > 0) {
        pacer->given_up--;
        pacer->expects_answers = true;
    } else if (pacer->count > 0) {
        learn(pacer, &pacer->flights[0], now);
        pacer->flights[0] = pacer->flights[1];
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
        bytes += pacer->flights[i].bytes;
    }
    return pacer->rate > 0 ? (double)bytes / pacer->rate : 0;
}
