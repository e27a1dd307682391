/* Wall time, for playback, progress and benchmarks. It never reaches a pose or a rendered file. */
#ifndef PT_OS_CLOCK_H
#define PT_OS_CLOCK_H

#include <time.h>

/* Seconds since an arbitrary moment; monotonic. */
static inline double pt_clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
