/* Benchmarks beside the peers. To add one, write its file, declare it here and list it in main.c. */
#ifndef BENCH_H
#define BENCH_H

#include "base/picture.h"

typedef struct bench_request {
    const char *model; /* for pt_load */
    const char *rows;  /* only the rows whose label contains this are measured */
} bench_request;

/* Prints a Markdown table. Fails if it cannot run or if the two sides did not do the same work. */
typedef pt_status benchmark(const bench_request *request, pt_error *error);

benchmark bench_raster, bench_ik, bench_link, bench_weights, bench_load;

/* One side of a comparison. */
typedef struct contender {
    void (*run)(void *context);
    void *context;
    double seconds; /* the median of one run, set by bench_compare */
} contender;

/* Warms both up, then runs them in alternating bursts, so that a machine's drift falls on both alike. */
void bench_compare(contender *peer, contender *ours);

/* Leaves them sorted. */
double bench_median(double *times, int count);

/* In decibels, over the pixels where either picture differs from a's background. */
double bench_psnr(const pt_picture *a, const pt_picture *b);

#endif
