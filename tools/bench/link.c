/* How the poser feels over a slow link, and over none. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "bench.h"
#include "os/clock.h"
#include "simulated_link.h"

/* A key is held for this many repeats, then the other. */
enum { REPEATS_A_SECOND = 30, REPEATS_A_STROKE = 12, HELD_SECONDS = 10, TAPS = 96 };

static const char *key_number(int index)
{
    return index / REPEATS_A_STROKE % 2 ? "W" : "w";
}

static pt_status start(line *link, const char *model, pt_error *error)
{
    if (line_open(link, model, error) != PT_OK) {
        return error->status;
    }
    line_run(link, pt_clock_now() + 30, 1);
    line_run(link, pt_clock_now() + 1.5, INT_MAX);
    if (line_frame_count(link) == 0 || !line_frame_at(link, 0).whole) {
        return pt_fail(error, PT_IO, "the poser drew no image of %dx%d", LINE_WIDTH, LINE_HEIGHT);
    }
    return PT_OK;
}

static void print_row(const char *measure, double value, const char *unit, const char *aim, bool met)
{
    printf("| %s | %.1f%s | %s%s |\n", measure, value, unit, aim, met ? "" : ": MISSED");
}

static pt_status hold_keys(line *link, pt_error *error)
{
    const int before = line_frame_count(link);
    const double first_key = pt_clock_now();
    double last_key = first_key;
    for (int i = 0; i <= HELD_SECONDS * REPEATS_A_SECOND; i++) {
        line_run(link, first_key + (double)i / REPEATS_A_SECOND, INT_MAX);
        last_key = pt_clock_now();
        line_type(link, key_number(i));
    }
    line_run(link, last_key + 3, INT_MAX);
    int count = 0;
    double bytes = 0;
    double longest_gap = 0;
    for (int i = before; i < line_frame_count(link) && line_frame_at(link, i).shown <= last_key; i++) {
        const line_frame frame = line_frame_at(link, i);
        longest_gap = fmax(longest_gap, frame.shown - fmax(line_frame_at(link, i - 1).shown, first_key));
        bytes += (double)frame.bytes;
        count++;
    }
    const line_frame last = line_frame_at(link, line_frame_count(link) - 1);
    if (link->broken || count == 0 || !last.whole) {
        return pt_fail(error, PT_IO, "the poser did not move the arm and end on a whole image");
    }
    const double rate = count / (last_key - first_key);
    const double settling = last.shown - last_key;
    print_row("1 Mbit/s: frames a second", rate, "", "8 or more", rate >= 8);
    print_row("1 Mbit/s: last key to the sharp picture", settling * 1e3, " ms", "under 1000", settling < 1);
    print_row("1 Mbit/s: longest gap between frames", longest_gap * 1e3, " ms", "", true);
    print_row("1 Mbit/s: mean moving frame", bytes / count / 1e3, " kB", "", true);
    print_row("1 Mbit/s: sharp picture", (double)last.bytes / 1e3, " kB", "", true);
    return PT_OK;
}

static pt_status tap_keys(line *link, pt_error *error)
{
    double delays[TAPS];
    for (int i = 0; i < TAPS; i++) {
        const int before = line_frame_count(link);
        const double pressed = pt_clock_now();
        line_type(link, key_number(i));
        line_run(link, pressed + 5, before + 1);
        if (line_frame_count(link) == before) {
            return pt_fail(error, PT_IO, "key %d brought no image", i + 1);
        }
        delays[i] = line_frame_at(link, before).shown - pressed;
        line_run(link, pt_clock_now() + 1.0 / REPEATS_A_SECOND, INT_MAX);
    }
    const double median = bench_median(delays, TAPS);
    print_row("Unthrottled: key to image, median", median * 1e3, " ms", "under 16.7", median < 1.0 / 60);
    print_row("Unthrottled: key to image, 95th percentile", delays[TAPS * 95 / 100] * 1e3, " ms", "", true);
    return PT_OK;
}

pt_status bench_link(const bench_request *request, pt_error *error)
{
    static const struct {
        const char *label;
        double bytes_a_second, round_trip;
        pt_status (*measure)(line *link, pt_error *error);
    } LINKS[] = {{"1 Mbit/s", 1e6 / 8, 0.1, hold_keys}, {"Unthrottled", (double)INFINITY, 0, tap_keys}};
    printf("| Measure | Result | Aim |\n|---|---|---|\n");
    pt_status status = PT_OK;
    for (size_t i = 0; status == PT_OK && i < sizeof LINKS / sizeof *LINKS; i++) {
        if (strstr(LINKS[i].label, request->rows)) {
            line link = {.bytes_a_second = LINKS[i].bytes_a_second, .round_trip = LINKS[i].round_trip};
            status = start(&link, request->model, error);
            status = status == PT_OK ? LINKS[i].measure(&link, error) : status;
            line_close(&link);
        }
    }
    return status;
}
