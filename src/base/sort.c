#include "base/sort.h"

#include <stdlib.h>

static int compare_floats(const void *a, const void *b)
{
    const float first = *(const float *)a;
    const float second = *(const float *)b;
    return (first > second) - (first < second);
}

void pt_sort_floats(float *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_floats);
}

static int compare_ints(const void *a, const void *b)
{
    const int first = *(const int *)a;
    const int second = *(const int *)b;
    return (first > second) - (first < second);
}

void pt_sort_ints(int *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_ints);
}
