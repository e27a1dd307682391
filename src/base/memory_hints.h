/* How memory reaches the processor: cache lines, and the cost of touching fresh pages. */
#ifndef PT_BASE_MEMORY_HINTS_H
#define PT_BASE_MEMORY_HINTS_H

#include <stddef.h>

enum { PT_CACHE_LINE = 64 };

static inline size_t pt_round_up_to_cache_line(size_t size)
{
    return (size + PT_CACHE_LINE - 1) / PT_CACHE_LINE * PT_CACHE_LINE;
}

/* Tells the system that a whole range is about to be written, so that it is mapped at once and in huge pages.
 * A fault for each page would cost a third of a short render. This changes no byte, and cannot fail. */
void pt_memory_prefault(void *memory, size_t size);

#endif
