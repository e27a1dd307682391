/* Sorting numbers into ascending order, in place. */
#ifndef PT_BASE_SORT_H
#define PT_BASE_SORT_H

#include <stddef.h>

void pt_sort_floats(float *values, size_t count);
void pt_sort_ints(int *values, size_t count);

#endif
