#include "simulated_link.h"

#include <ftw.h>
#include <math.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/scalar.h"
#include "os/clock.h"
#include "os/file.h"

typedef struct message {
    double due;
    const char *text; /* static */
} message;

static void become_poser(const line *self, const char *program, const char *model)
{
    static const char *const UNSET[] = {"TMUX", "STY", "ZELLIJ", "XDG_STATE_HOME", "XDG_CONFIG_HOME"};
    for (int i = 0; i < PT_COUNT_OF(UNSET); i++) {
        unsetenv(UNSET[i]);
    }
    setenv("HOME", self->home, 1);
    setenv("TERM", "xterm-256color", 1);
    execl(program, program, model, (char *)NULL);
    _exit(127);
}

pt_status line_open(line *self, const char *model, pt_error *error)
{
    const char *program = getenv("POSETTY");
    snprintf(self->home, sizeof self->home, "/tmp/posetty-bench-XXXXXX");
    if (!program || !mkdtemp(self->home)) {
        self->home[0] = 0;
        return pt_fail(error, PT_IO, "POSETTY must name the program, and /tmp must be writable");
    }
    /* Cells are 10x20, and two rows go to the bars. */
    const struct winsize size = {.ws_row = LINE_HEIGHT / 20 + 2, .ws_col = LINE_WIDTH / 10};
    self->child = forkpty(&self->master, NULL, NULL, &size);
    if (self->child == 0) {
        become_poser(self, program, model);
    }
    return self->child > 0 ? PT_OK : pt_fail(error, PT_IO, "there is no pseudo-terminal");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void line_close(line *self)
{
    if (self->child > 0) {
        kill(self->child, SIGKILL);
        waitpid(self->child, NULL, 0);
        close(self->master);
    }
    if (self->home[0]) {
        nftw(self->home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    }
    pt_buffer_release(&self->received);
    pt_buffer_release(&self->upstream);
    pt_buffer_release(&self->frames);
}

int line_frame_count(const line *self)
{
    return (int)(self->frames.size / sizeof(line_frame));
}

line_frame line_frame_at(const line *self, int index)
{
    line_frame frame;
    memcpy(&frame, self->frames.bytes + (size_t)index * sizeof frame, sizeof frame);
    return frame;
}

static message message_at(const line *self, size_t offset)
{
    message found;
    memcpy(&found, self->upstream.bytes + offset, sizeof found);
    return found;
}

/* The queue is kept in the order of arrival, since a reply is queued before the terminal would send it. */
static void send_up(line *self, double sent, const char *text)
{
    const message fresh = {sent + self->round_trip / 2, text};
    size_t at = self->upstream.size;
    pt_buffer_append(&self->upstream, &fresh, sizeof fresh);
    self->broken |= self->upstream.failed;
    for (; !self->broken && at > self->delivered && message_at(self, at - sizeof fresh).due > fresh.due;
         at -= sizeof fresh) {
        memcpy(self->upstream.bytes + at, self->upstream.bytes + at - sizeof fresh, sizeof fresh);
        memcpy(self->upstream.bytes + at - sizeof fresh, &fresh, sizeof fresh);
    }
}

void line_type(line *self, const char *key)
{
    send_up(self, pt_clock_now(), key);
}

static bool starts_with(const char *piece, size_t length, const char *text)
{
    return length >= strlen(text) && memcmp(piece, text, strlen(text)) == 0;
}

static void end_frame(line *self, double arrival)
{
    if (self->image_in_frame) {
        const line_frame frame = {arrival, self->parsed - self->frame_start, self->whole_in_frame};
        pt_buffer_append(&self->frames, &frame, sizeof frame);
    }
    self->frame_start = self->parsed;
    self->image_in_frame = false;
    self->whole_in_frame = false;
}

static void take_piece(line *self, const char *piece, size_t length)
{
    self->parsed += length;
    self->busy_until = fmax(self->busy_until, pt_clock_now()) + (double)length / self->bytes_a_second;
    const double arrival = self->busy_until + self->round_trip / 2;
    if (starts_with(piece, length, "\033P")) {
        char whole[32];
        snprintf(whole, sizeof whole, "\033P0;1;0q\"1;1;%d;%d#", LINE_WIDTH, LINE_HEIGHT);
        self->image_in_frame = true;
        self->whole_in_frame |= starts_with(piece, length, whole);
    } else if (starts_with(piece, length, "\033[16t")) {
        send_up(self, arrival, "\033[6;20;10t");
    } else if (starts_with(piece, length, "\033[c")) {
        send_up(self, arrival, "\033[?63;4c");
    } else if (starts_with(piece, length, "\033[5n")) {
        send_up(self, arrival, "\033[0n");
        end_frame(self, arrival);
    }
}

/* Of a control sequence, or of all up to the next escape; 0 if it has not all come. */
static size_t measure_piece(const char *bytes, size_t size)
{
    if (starts_with(bytes, size, "\033[")) {
        size_t last = 2;
        while (last < size && bytes[last] < '@') {
            last++;
        }
        return last < size ? last + 1 : 0;
    }
    const char *next = memchr(bytes + 1, '\033', size - 1);
    return next ? (size_t)(next - bytes) : 0;
}

static void receive(line *self)
{
    uint8_t bytes[1 << 16];
    const ssize_t count = read(self->master, bytes, sizeof bytes);
    pt_buffer_append(&self->received, bytes, count > 0 ? (size_t)count : 0);
    self->broken |= count <= 0 || self->received.failed;
    for (size_t length = 1; length > 0 && self->parsed < self->received.size;) {
        const char *piece = (const char *)self->received.bytes + self->parsed;
        length = measure_piece(piece, self->received.size - self->parsed);
        take_piece(self, piece, length);
    }
}

/* Returns when the next message is due. */
static double deliver(line *self)
{
    for (; self->delivered < self->upstream.size; self->delivered += sizeof(message)) {
        const message next = message_at(self, self->delivered);
        if (next.due > pt_clock_now()) {
            return next.due;
        }
        self->broken |= !pt_write_all(self->master, next.text, strlen(next.text));
    }
    return (double)INFINITY;
}

void line_run(line *self, double until, int frame_count)
{
    while (!self->broken && pt_clock_now() < until && line_frame_count(self) < frame_count) {
        const double next = fmin(deliver(self), until);
        const int milliseconds = (int)ceil(fmax(next - pt_clock_now(), 0) * 1e3);
        if (poll(&(struct pollfd){self->master, POLLIN, 0}, 1, milliseconds) > 0) {
            receive(self);
        }
    }
}
