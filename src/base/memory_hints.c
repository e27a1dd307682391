#include "base/memory_hints.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

/* A damaged file may declare a huge picture, so only so much is taken before it is needed. */
enum { MIN_PREFAULT_BYTES = 1 << 18, MAX_POPULATED_BYTES = 1 << 24 };

void pt_memory_prefault(void *memory, size_t size)
{
    if (!memory || size < MIN_PREFAULT_BYTES) {
        return;
    }
#if defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t skipped = (page - (uintptr_t)memory % page) % page;
    char *first = (char *)memory + skipped;
    const size_t whole = (size - skipped) / page * page;
    (void)madvise(first, whole, MADV_HUGEPAGE);
    (void)madvise(first, whole < MAX_POPULATED_BYTES ? whole : MAX_POPULATED_BYTES, MADV_POPULATE_WRITE);
#endif
}
