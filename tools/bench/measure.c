#include <math.h>
#include <stdlib.h>

#include "bench.h"
#include "io/import.h"
#include "os/clock.h"

enum { BURST = 3, LEAST_RUNS = 3 * BURST, MOST_RUNS = 100 * BURST };

static const double seconds_a_comparison = 1;

static void run_burst(const contender *side, double *times)
{
    for (int i = 0; i < BURST; i++) {
        const double start = pt_clock_now();
        side->run(side->context);
        times[i] = pt_clock_now() - start;
    }
}

static int compare_times(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

double bench_median(double *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return times[count / 2];
}

void bench_compare(contender *peer, contender *ours)
{
    double peer_times[MOST_RUNS];
    double our_times[MOST_RUNS];
    run_burst(peer, peer_times);
    run_burst(ours, our_times);
    const double end = pt_clock_now() + seconds_a_comparison;
    int count = 0;
    while (count < LEAST_RUNS || (count < MOST_RUNS && pt_clock_now() < end)) {
        run_burst(peer, peer_times + count);
        run_burst(ours, our_times + count);
        count += BURST;
    }
    peer->seconds = bench_median(peer_times, count);
    ours->seconds = bench_median(our_times, count);
}

double bench_masked_psnr(const pt_picture *a, const pt_picture *b, const pt_picture *mask)
{
    double squares = 0;
    double values = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        const pt_rgba p = a->pixels[i];
        const pt_rgba q = b->pixels[i];
        if (mask ? mask->pixels[i].a > 0
                 : !pt_rgba_equal(p, a->background) || !pt_rgba_equal(q, a->background)) {
            squares += (p.r - q.r) * (p.r - q.r) + (p.g - q.g) * (p.g - q.g) + (p.b - q.b) * (p.b - q.b);
            values += 3;
        }
    }
    return values > 0 ? 10 * log10(255.0 * 255.0 * values / squares) : 0;
}

double bench_psnr(const pt_picture *a, const pt_picture *b)
{
    return bench_masked_psnr(a, b, NULL);
}

pt_status bench_open(const char *model, const pt_document **document, pt_error *error)
{
    if (pt_load(model, &(pt_load_options){0}, document, error) != PT_OK) {
        return error->status;
    }
    return pt_count((*document)->actions) > 0 ? pt_document_set_action(document, 0, 0, error) : PT_OK;
}

pt_status bench_draw_mask(const pt_shot *shot, int frame, pt_renderer *renderer, pt_error *error)
{
    pt_shot bare = *shot;
    bare.settings.background = (pt_rgba){0};
    bare.settings.ground = false;
    return pt_shot_draw(&bare, frame, renderer, error);
}
