/* Opening an FBX, beside `assimp info`: a generated file at two sizes, and the model if that is an FBX. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "bench.h"
#include "fbx_file.h"

enum { ROUNDS = 9 };

/* In a process of its own, or its memory would count towards the peak of every later one. */
static bool generate(const char *path, int scale)
{
    (void)fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        _exit(!fbx_file_write(path, scale));
    }
    int ending = 1;
    return child > 0 && waitpid(child, &ending, 0) == child && ending == 0;
}

/* Runs `info` of two programs, each on its file, in turn. Gives the median times and the last peaks. */
static bool compare(const char *const programs[2], const char *const paths[2], bench_cost costs[2])
{
    double times[2][ROUNDS];
    for (int run = 0; run < 2 * ROUNDS; run++) {
        const int side = run % 2;
        if (!bench_measure((const char *[]){programs[side], "info", paths[side], NULL}, &costs[side])) {
            return false;
        }
        times[side][run / 2] = costs[side].seconds;
    }
    costs[0].seconds = bench_median(times[0], ROUNDS);
    costs[1].seconds = bench_median(times[1], ROUNDS);
    return true;
}

static double megabytes_of(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 ? (double)file.st_size / 1e6 : 0;
}

static bool print_row(const char *label, const char *path)
{
    bench_cost costs[2];
    if (!compare((const char *[]){"assimp", getenv("POSETTY")}, (const char *[]){path, path}, costs)) {
        return false;
    }
    printf("| %s | %.1f | %.0f | %.0f | %.1fx | %.0f | %.0f |\n", label, megabytes_of(path),
           1000 * costs[0].seconds, 1000 * costs[1].seconds, costs[0].seconds / costs[1].seconds,
           costs[0].megabytes, costs[1].megabytes);
    return true;
}

static bool print_growth(const char *small, const char *large)
{
    bench_cost costs[2];
    if (!compare((const char *[]){getenv("POSETTY"), getenv("POSETTY")}, (const char *[]){small, large},
                 costs)) {
        return false;
    }
    printf("\nTen times the vertices and frames, %.1f MB, take us %.1fx the time and %.1fx the memory.\n",
           megabytes_of(large), costs[1].seconds / costs[0].seconds, costs[1].megabytes / costs[0].megabytes);
    return true;
}

pt_status bench_fbx(const bench_request *request, pt_error *error)
{
    char folder[] = "/tmp/posetty-bench-XXXXXX";
    char small[sizeof folder + 16];
    char large[sizeof folder + 16];
    if (!mkdtemp(folder)) {
        return pt_fail(error, PT_IO, "a folder could not be made");
    }
    (void)snprintf(small, sizeof small, "%s/small.fbx", folder);
    (void)snprintf(large, sizeof large, "%s/large.fbx", folder);
    printf("| File | MB | Assimp, ms | Ours, ms | Faster | Assimp, peak MB | Ours, peak MB "
           "|\n|---|---|---|---|---|---|---|\n");
    const bool good =
        generate(small, 1) && generate(large, 10) &&
        (!pt_text_ends_with(request->model, ".fbx") || print_row("The model", request->model)) &&
        print_row("Generated", small) && print_growth(small, large);
    unlink(small);
    unlink(large);
    rmdir(folder);
    return good ? PT_OK : pt_fail(error, PT_IO, "a file could not be written or read");
}
