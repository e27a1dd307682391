#include "base/arena.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory_hints.h"

enum { MIN_CHUNK_BYTES = 16384 };

typedef struct pt_arena_chunk {
    struct pt_arena_chunk *older;
    size_t capacity;
    _Alignas(PT_CACHE_LINE) char bytes[];
} arena_chunk;

void *pt_arena_allocate(pt_arena *arena, int count, size_t element_size)
{
    assert(count >= 0);
    const size_t size = pt_round_up_to_cache_line((size_t)count * element_size);
    if (!arena->newest || arena->newest->capacity - arena->used < size) {
        const size_t capacity = size + (arena->newest ? 2 * arena->newest->capacity : MIN_CHUNK_BYTES);
        arena_chunk *added = aligned_alloc(PT_CACHE_LINE, sizeof *added + capacity);
        if (!added) {
            return NULL;
        }
        pt_memory_prefault(added, size);
        added->older = arena->newest;
        added->capacity = capacity;
        *arena = (pt_arena){.newest = added};
    }
    void *piece = arena->newest->bytes + arena->used;
    arena->used += size;
    return piece;
}

void *pt_arena_allocate_zeroed(pt_arena *arena, int count, size_t element_size)
{
    void *piece = pt_arena_allocate(arena, count, element_size);
    return piece ? memset(piece, 0, (size_t)count * element_size) : NULL;
}

static void free_chunks(arena_chunk *newest)
{
    while (newest) {
        arena_chunk *older = newest->older;
        free(newest);
        newest = older;
    }
}

void pt_arena_reset(pt_arena *arena)
{
    if (arena->newest) {
        free_chunks(arena->newest->older);
        arena->newest->older = NULL;
    }
    arena->used = 0;
}

void pt_arena_release(pt_arena *arena)
{
    free_chunks(arena->newest);
    *arena = (pt_arena){0};
}
