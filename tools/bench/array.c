/* Whole processes, from an array of joint positions to a GIF, beside matplotlib's stick figure. Each line for
 * the shell has a scratch folder in WORK. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

#define SCRIPT "/usr/bin/python3 tools/bench/stick_figure.py "

enum { FRAMES = 196, ROUNDS = 3, OURS_PER_ROUND = 3, PATH_BYTES = 64 };

static const struct {
    const char *verb, *label;
} PEERS[] = {{"redraw", "matplotlib, clearing its axes"}, {"update", "matplotlib, moving its lines"}};

static pt_status run_side(const char *const *words, double *seconds, double *megabytes, pt_error *error)
{
    bench_cost cost;
    if (!bench_measure(words, &cost)) {
        return pt_fail(error, PT_IO, "%s %s failed", words[0], words[1]);
    }
    *seconds = cost.seconds;
    *megabytes = fmax(*megabytes, cost.megabytes);
    return PT_OK;
}

static pt_status measure(const char *work, const char *verb, const char *label, pt_error *error)
{
    char array[PATH_BYTES];
    char gifs[2][PATH_BYTES];
    snprintf(array, sizeof array, "%s/walk.npy", work);
    snprintf(gifs[0], sizeof gifs[0], "%s/peer.gif", work);
    snprintf(gifs[1], sizeof gifs[1], "%s/ours.gif", work);
    const char *const peer[] = {
        "/usr/bin/python3", "tools/bench/stick_figure.py", verb, array, gifs[0], NULL};
    const char *const ours[] = {getenv("POSETTY"), "render", array, "--size", "512x512",
                                "--fps",           "20",     "-o",  gifs[1],  NULL};
    double peer_times[ROUNDS];
    double our_times[ROUNDS * OURS_PER_ROUND];
    double megabytes[2] = {0, 0};
    pt_status status = PT_OK;
    for (int run = 0; status == PT_OK && run < ROUNDS * OURS_PER_ROUND; run++) {
        if (run % OURS_PER_ROUND == 0) {
            status = run_side(peer, &peer_times[run / OURS_PER_ROUND], &megabytes[0], error);
        }
        status = status == PT_OK ? run_side(ours, &our_times[run], &megabytes[1], error) : status;
    }
    if (status != PT_OK) {
        return status;
    }
    const double frames[] = {bench_number(SCRIPT "count $WORK/peer.gif"),
                             bench_number(SCRIPT "count $WORK/ours.gif")};
    if (frames[0] != FRAMES || frames[1] != FRAMES) {
        return pt_fail(error, PT_BAD_INPUT, "the GIFs have %g and %g frames of 512x512, and not %d",
                       frames[0], frames[1], FRAMES);
    }
    const double seconds[] = {bench_median(peer_times, ROUNDS),
                              bench_median(our_times, ROUNDS * OURS_PER_ROUND)};
    printf("| %s | %.0f | %.0f | %.1fx | %.0f | %.0f |\n", label, 1000 * seconds[0], 1000 * seconds[1],
           seconds[0] / seconds[1], megabytes[0], megabytes[1]);
    return PT_OK;
}

pt_status bench_array(const bench_request *request, pt_error *error)
{
    printf("| Peer | Peer, ms | posetty, ms | Ratio | Peer, MB | posetty, MB |\n|---|---|---|---|---|---|\n");
    char work[] = "/tmp/posetty-bench-XXXXXX";
    if (!mkdtemp(work)) {
        return pt_fail(error, PT_IO, "cannot make a folder in /tmp");
    }
    setenv("WORK", work, 1);
    bool good = bench_run(SCRIPT "walk \"$POSETTY\" $WORK/walk.npy", error) == PT_OK;
    for (int i = 0; good && i < PT_COUNT_OF(PEERS); i++) {
        good = !strstr(PEERS[i].label, request->rows) ||
               measure(work, PEERS[i].verb, PEERS[i].label, error) == PT_OK;
    }
    return bench_run("rm -r $WORK", error) == PT_OK && good ? PT_OK : error->status;
}
