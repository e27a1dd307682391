/* A stretch of densely sampled values that is being filtered. */
#ifndef PT_OPS_CLEAN_SIGNAL_H
#define PT_OPS_CLEAN_SIGNAL_H

enum { PT_SIGNAL_MAX_WIDTH = 4 };

/* The arrays are borrowed. */
typedef struct pt_signal {
    const double *times; /* seconds, rising strictly */
    double *values;      /* `width` numbers for each time */
    int width, count;
    double step; /* the usual time between samples */
} pt_signal;

static inline double *pt_signal_at(const pt_signal *signal, int index)
{
    return signal->values + index * signal->width;
}

#endif
