/* Timing other programs. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "os/clock.h"

enum { MOST_ROUNDS = 31, MOST_WORDS = 12 };

static bool run_into(const char *line, int output)
{
    char shell[] = "sh";
    char flag[] = "-c";
    char *arguments[] = {shell, flag, strdup(line), NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t child = 0;
    int ending = 1;
    (void)fflush(stdout);
    if (arguments[2] && posix_spawnp(&child, shell, &actions, NULL, arguments, environ) == 0) {
        waitpid(child, &ending, 0);
    }
    posix_spawn_file_actions_destroy(&actions);
    free(arguments[2]);
    return ending == 0;
}

pt_status bench_run(const char *line, pt_error *error)
{
    return run_into(line, STDERR_FILENO) ? PT_OK : pt_fail(error, PT_IO, "this failed: %.400s", line);
}

double bench_number(const char *line)
{
    char text[64] = "";
    const int output = memfd_create("output", MFD_CLOEXEC);
    const bool good = run_into(line, output) && pread(output, text, sizeof text - 1, 0) > 0;
    close(output);
    return good ? strtod(text, NULL) : (double)NAN;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

bool bench_measure(const char *const *words, bench_cost *cost)
{
    char *arguments[MOST_WORDS + 1] = {0};
    (void)fflush(stdout);
    const double started = pt_clock_now();
    const pid_t child = words[0] ? fork() : -1;
    if (child == 0) {
        for (int i = 0; i < MOST_WORDS && words[i]; i++) {
            arguments[i] = strdup(words[i]);
        }
        if (freopen("/dev/null", "w", stdout)) {
            execvp(words[0], arguments);
        }
        _exit(1);
    }
    int ending = 1;
    struct rusage usage = {0};
    const bool ended = child > 0 && wait4(child, &ending, 0, &usage) == child;
    *cost = (bench_cost){pt_clock_now() - started, (double)usage.ru_maxrss / 1024,
                         seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)};
    return ended && ending == 0;
}

pt_status bench_compare_lines(const char *peer, const char *ours, int rounds, double seconds[2],
                              pt_error *error)
{
    double times[2][MOST_ROUNDS];
    rounds = pt_min(rounds, MOST_ROUNDS);
    for (int run = 0; run < 2 * rounds; run++) {
        const double start = pt_clock_now();
        if (bench_run(run % 2 ? ours : peer, error) != PT_OK) {
            return error->status;
        }
        times[run % 2][run / 2] = pt_clock_now() - start;
    }
    seconds[0] = bench_median(times[0], rounds);
    seconds[1] = bench_median(times[1], rounds);
    return PT_OK;
}
