#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/scalar.h"
#include "os/clock.h"
#include "term/environment.h"

/* Seconds to wait for replies on leaving: from the query if the terminal has never answered, else from now.
 */
static const double SILENT_TIMEOUT = 1.2;
static const double SLOW_TIMEOUT = 3;

/* Bytes a second. A multiplexer answers for the terminal however slow the link is; this suits 1 Mbit/s. */
static const double MULTIPLEXER_RATE = 110e3;

enum { MAX_GRID_SIDE = 2000 };

/* Opening the terminal anew keeps O_NONBLOCK from the shell, which shares the first description. */
static int reopen(int descriptor, int access)
{
    char name[256];
    const int reopened = ttyname_r(descriptor, name, sizeof name) == 0
                             ? open(name, access | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)
                             : -1;
    return reopened >= 0 ? reopened : fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
}

pt_status pt_tty_open(pt_tty *tty, int input, int output, pt_error *error)
{
    *tty = (pt_tty){.input = input, .output = reopen(output, O_WRONLY)};
    const bool usable = tty->output >= 0 && tcgetattr(input, &tty->original) == 0;
    tty->wake = usable ? pt_signals_catch() : -1;
    if (tty->wake < 0) {
        pt_error_set(error, PT_IO, "the terminal cannot be used: %s", strerror(errno));
        close(tty->output);
        return PT_IO;
    }
    pt_tty_enter(tty);
    return PT_OK;
}

bool pt_tty_open_and_probe(pt_tty *tty, int descriptor)
{
    if (pt_environment_is_dumb() || tcgetpgrp(descriptor) != getpgrp()) {
        return false;
    }
    const int reopened = reopen(descriptor, O_RDWR);
    pt_error ignored;
    if (pt_tty_open(tty, reopened, reopened, &ignored) != PT_OK) {
        close(reopened);
        *tty = (pt_tty){0};
        return false;
    }
    tty->owns_input = true;
    pt_tty_query(tty, PT_QUERY_ALL);
    pt_tty_collect_replies(tty);
    return true;
}

void pt_tty_close(pt_tty *tty)
{
    pt_tty_leave(tty);
    close(tty->output);
    if (tty->owns_input) {
        close(tty->input);
    }
    pt_buffer_release(&tty->output_queue);
    pt_buffer_release(&tty->event_queue);
    pt_signals_release();
}

void pt_tty_enter(pt_tty *tty)
{
    struct termios raw = tty->original;
    cfmakeraw(&raw);
    tcsetattr(tty->input, TCSANOW, &raw);
    pt_tty_read_size(tty);
}

void pt_tty_leave(pt_tty *tty)
{
    tcsetattr(tty->input, TCSANOW, &tty->original);
}

void pt_tty_read_size(pt_tty *tty)
{
    struct winsize size = {0};
    ioctl(tty->output, TIOCGWINSZ, &size);
    tty->grid.width = size.ws_col ? pt_min(size.ws_col, MAX_GRID_SIDE) : 80;
    tty->grid.height = size.ws_row ? pt_min(size.ws_row, MAX_GRID_SIDE) : 24;
    tty->window = (pt_extent){size.ws_xpixel, size.ws_ypixel};
}

void pt_tty_query(pt_tty *tty, const char *queries)
{
    pt_buffer_append_text(&tty->output_queue, queries);
    tty->pending_queries++;
    tty->last_queried = pt_clock_now();
}

void pt_tty_end_frame(pt_tty *tty)
{
    if (pt_pacer_send(&tty->pacer, tty->output_queue.size - tty->sent, pt_clock_now())) {
        pt_buffer_append_text(&tty->output_queue, PT_QUERY_FRAME);
    }
}

static void end_round(pt_tty *tty)
{
    pt_pacer_add_round_trip(&tty->pacer, tty->last_received - tty->last_queried);
    tty->pacer.rate_cap = pt_probe_multiplexer(&tty->probe) ? MULTIPLEXER_RATE : 0;
    if (pt_probe_should_ask_kitty(&tty->probe)) {
        tty->probe.kitty_was_asked = true;
        pt_tty_query(tty, PT_QUERY_KITTY);
    } else {
        tty->probe_finished = true;
    }
}

static void take_reply(pt_tty *tty, const pt_reply *reply)
{
    const pt_probe_result result = pt_probe_update(&tty->probe, reply);
    if (result == PT_PROBE_FRAME_ACKNOWLEDGED) {
        pt_pacer_answered(&tty->pacer, tty->last_received);
    } else if (result == PT_PROBE_DONE) {
        tty->pending_queries = pt_max(tty->pending_queries - 1, 0);
        if (tty->pending_queries == 0) {
            end_round(tty);
        }
    } else if (result == PT_PROBE_CAPABILITY && tty->pending_queries == 0) {
        tty->probe_finished = true; /* a multiplexer has passed the query on, and answered DA1 itself */
    }
}

static void take_event(pt_tty *tty, const pt_event *event)
{
    if (event->kind == PT_EVENT_REPLY) {
        take_reply(tty, &event->reply);
    } else {
        const pt_user_event user = {event->kind, event->key, event->mouse, tty->last_received};
        pt_buffer_append(&tty->event_queue, &user, sizeof user);
    }
}

static bool awaits_replies(const pt_tty *tty)
{
    return tty->pending_queries > 0 || tty->pacer.count > 0;
}

static void receive(pt_tty *tty)
{
    uint8_t bytes[4096];
    const ssize_t count = read(tty->input, bytes, sizeof bytes);
    if (count <= 0) {
        tty->hung_up |= count == 0 || (errno != EINTR && errno != EAGAIN);
        return;
    }
    tty->last_received = pt_clock_now();
    const uint8_t *cursor = bytes;
    for (pt_event event; pt_input_next(&tty->parser, &cursor, bytes + count, &event);) {
        take_event(tty, &event);
    }
}

static void transmit(pt_tty *tty)
{
    const ssize_t count =
        write(tty->output, tty->output_queue.bytes + tty->sent, tty->output_queue.size - tty->sent);
    tty->hung_up |= count < 0 && errno != EINTR && errno != EAGAIN;
    tty->sent += count > 0 ? (size_t)count : 0;
    if (tty->sent == tty->output_queue.size) {
        pt_buffer_clear(&tty->output_queue);
        tty->sent = 0;
    }
}

static void take_signals(pt_tty *tty)
{
    const pt_signals fresh = pt_signals_take();
    tty->signals.stop = fresh.stop;
    tty->signals.resized |= fresh.resized;
    tty->signals.suspend |= fresh.suspend;
    tty->signals.continued |= fresh.continued;
}

/* When an unfinished sequence is to be given up. A terminal that stays silent is soon taken not to be
 * replying. */
static double expiry_time(pt_tty *tty)
{
    tty->parser.awaiting_reply =
        awaits_replies(tty) && (tty->probe.answered || pt_clock_now() < tty->last_queried + SLOW_TIMEOUT);
    const int milliseconds = pt_input_timeout(&tty->parser);
    return milliseconds < 0 ? (double)INFINITY : tty->last_received + milliseconds / 1e3;
}

void pt_tty_wait(pt_tty *tty, double until)
{
    const double expiry = expiry_time(tty);
    const double seconds = fmin(until, expiry) - pt_clock_now();
    struct pollfd descriptors[] = {
        {tty->input, POLLIN, 0},
        {tty->output_queue.size > 0 ? tty->output : -1, POLLOUT, 0},
        {tty->wake, POLLIN, 0},
    };
    const int ready =
        poll(descriptors, PT_COUNT_OF(descriptors), seconds > 1e6 ? -1 : (int)ceil(fmax(seconds, 0) * 1e3));
    take_signals(tty);
    if (descriptors[1].revents) {
        transmit(tty);
    }
    pt_event event;
    if (descriptors[0].revents) {
        receive(tty);
    } else if (ready >= 0 && pt_clock_now() >= expiry) {
        tty->last_received = pt_clock_now();
        if (pt_input_expire(&tty->parser, &event)) {
            take_event(tty, &event);
        }
    }
}

void pt_tty_flush(pt_tty *tty, double seconds)
{
    const double until = pt_clock_now() + seconds;
    while (tty->output_queue.size > 0 && !tty->hung_up && pt_clock_now() < until) {
        pt_tty_wait(tty, until);
    }
    if (tty->output_queue.size > 0) {
        pt_buffer_clear(&tty->output_queue);
        tty->sent = 0;
        tty->pacer.count = pt_max(tty->pacer.count - 1, 0);
        pt_buffer_append_text(&tty->output_queue, PT_CANCEL_SEQUENCE);
    }
}

void pt_tty_collect_replies(pt_tty *tty)
{
    const double started = pt_clock_now();
    while (awaits_replies(tty) && !tty->hung_up) {
        const double until =
            tty->probe.answered ? started + SLOW_TIMEOUT : tty->last_queried + SILENT_TIMEOUT;
        if (pt_clock_now() >= until) {
            break;
        }
        pt_tty_wait(tty, until);
    }
    tty->pending_queries = 0;
    tty->pacer.count = 0;
    tty->pacer.timed_out_count = 0;
}

bool pt_tty_next_event(pt_tty *tty, pt_user_event *event)
{
    if (tty->taken == tty->event_queue.size) {
        pt_buffer_clear(&tty->event_queue);
        tty->taken = 0;
        return false;
    }
    memcpy(event, tty->event_queue.bytes + tty->taken, sizeof *event);
    tty->taken += sizeof *event;
    return true;
}

bool pt_tty_take_key(pt_tty *tty, pt_key key, size_t after)
{
    pt_user_event event;
    for (size_t at = after; at < tty->event_queue.size; at += sizeof event) {
        memcpy(&event, tty->event_queue.bytes + at, sizeof event);
        if (event.kind == PT_EVENT_KEY && event.key == key) {
            tty->event_queue.size -= sizeof event;
            memmove(tty->event_queue.bytes + at, tty->event_queue.bytes + at + sizeof event,
                    tty->event_queue.size - at);
            return true;
        }
    }
    return false;
}
