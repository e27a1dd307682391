/* Load time and peak memory of our own readers, at one and at ten times the usual size. The model is a
 * ribbon on a chain of joints, which grows in vertices or, for motion alone, in frames. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/scalar.h"
#include "bench.h"
#include "load_files.h"

enum { RUNS = 5 };

static bool run_posetty(const char *command, const char *file, const char *output, bench_cost *taken)
{
    return bench_measure(
        (const char *[]){getenv("POSETTY"), command, file, output ? "-o" : NULL, output, NULL}, taken);
}

static bool measure(const char *file, bench_cost *median)
{
    double times[RUNS];
    bool good = true;
    for (int run = 0; good && run < RUNS; run++) {
        good = run_posetty("info", file, NULL, median);
        times[run] = median->seconds;
    }
    median->seconds = good ? bench_median(times, RUNS) : 0;
    return good;
}

static const struct {
    const char *label, *file;
} ROWS[] = {
    {"glTF", "a.glb"},        {"document", "a.posetty"}, {"OBJ with Pinocchio", "a.obj"},
    {"md5mesh", "a.md5mesh"}, {"md5anim", "a.md5anim"},  {"fbx-extract", "input.txt"},
    {"BVH", "a.bvh"},
};

static bool measure_all(const bench_request *request, int scale, bench_cost costs[][2])
{
    bench_cost ignored;
    bool good = load_files_write(scale) && run_posetty("export", "input.txt", "a.glb", &ignored) &&
                run_posetty("export", "input.txt", "a.posetty", &ignored) &&
                run_posetty("export", "a.md5anim", "a.bvh", &ignored);
    for (int row = 0; row < PT_COUNT_OF(ROWS); row++) {
        good = good &&
               (!strstr(ROWS[row].label, request->rows) || measure(ROWS[row].file, &costs[row][scale > 1]));
    }
    for (int row = 0; row < PT_COUNT_OF(ROWS); row++) {
        unlink(ROWS[row].file);
    }
    load_files_remove();
    return good;
}

pt_status bench_load(const bench_request *request, pt_error *error)
{
    char folder[] = "/tmp/posetty-bench-XXXXXX";
    char *home = getcwd(NULL, 0);
    bench_cost costs[PT_COUNT_OF(ROWS)][2] = {0};
    const bool is_inside = home && mkdtemp(folder) && chdir(folder) == 0;
    bool good = is_inside && measure_all(request, 1, costs) && measure_all(request, 10, costs);
    good = is_inside && chdir(home) == 0 && rmdir(folder) == 0 && good;
    free(home);
    if (!good) {
        return pt_fail(error, PT_IO, "a file could not be written or read");
    }
    printf("1x is %d vertices, %d joints and %d frames.\n\n", LOAD_VERTICES, LOAD_JOINTS, LOAD_FRAMES);
    printf("| Reader | 1x, ms | 10x, ms | 1x, MB | 10x, MB |\n|---|---|---|---|---|\n");
    for (int row = 0; row < PT_COUNT_OF(ROWS); row++) {
        if (strstr(ROWS[row].label, request->rows)) {
            printf("| %s | %.0f | %.0f | %.0f | %.0f |\n", ROWS[row].label, 1000 * costs[row][0].seconds,
                   1000 * costs[row][1].seconds, costs[row][0].megabytes, costs[row][1].megabytes);
        }
    }
    return PT_OK;
}
