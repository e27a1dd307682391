/* Benchmarks beside the peers. To add one, write its file, declare it here and list it in main.c. */
#ifndef BENCH_H
#define BENCH_H

#include "ops/weights/object_weights.h"
#include "render/shot.h"

typedef struct bench_request {
    const char *model; /* for pt_load */
    const char *rows;  /* only the rows whose label contains this are measured */
} bench_request;

/* Prints a Markdown table. Fails if it cannot run or if the two sides did not do the same work. */
typedef pt_status benchmark(const bench_request *request, pt_error *error);

benchmark bench_raster, bench_start, bench_skin, bench_sixel, bench_film, bench_ik, bench_link, bench_weights,
    bench_cholesky, bench_load, bench_fbx, bench_memory, bench_clean, bench_natural, bench_array;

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

/* The same over the pixels that are not clear in the mask. */
double bench_masked_psnr(const pt_picture *a, const pt_picture *b, const pt_picture *mask);

/* With its first action current. The caller releases the document, also on failure. */
pt_status bench_open(const char *model, const pt_document **document, pt_error *error);

/* The character alone, on a clear background. */
pt_status bench_draw_mask(const pt_shot *shot, int frame, pt_renderer *renderer, pt_error *error);

/* weights.c: the first object's meshes and weights, without its props. False if memory runs out. */
bool bench_gather_weights(pt_object_weights *weights, const pt_document *document, pt_arena *arena);

/* process.c: each takes lines for sh. The second gives the number that one prints, or NaN. */
pt_status bench_run(const char *line, pt_error *error);
double bench_number(const char *line);

typedef struct bench_cost {
    double seconds, megabytes, processor_seconds;
} bench_cost;

/* Of a whole program, given as its words up to a NULL. The memory is its peak. False if it fails. */
bool bench_measure(const char *const *words, bench_cost *cost);

/* Runs two lines in turn, and gives the median of each. */
pt_status bench_compare_lines(const char *peer, const char *ours, int rounds, double seconds[2],
                              pt_error *error);

#endif
