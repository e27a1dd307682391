#include "base/memory_hints.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

/* A damaged file may declare a huge picture, so only so much is taken before it is needed. */
enum { LEAST_WORTH_ASKING = 1 << 18, MOST_TAKEN_AHEAD = 1 << 24 };

void pt_memory_prefault(void *memory, size_t size)
{
    if (!memory || size < LEAST_WORTH_ASKING) {
        return;
    }
#if defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t skipped = (page - (uintptr_t)memory % page) % page;
    char *first = (char *)memory + skipped;
    const size_t whole = (size - skipped) / page * page;
    (void)madvise(first, whole, MADV_HUGEPAGE);
    (void)madvise(first, whole < MOST_TAKEN_AHEAD ? whole : MOST_TAKEN_AHEAD, MADV_POPULATE_WRITE);
#endif
}
