/* Scratch memory that is allocated piece by piece and freed all at once. A zeroed arena is empty. */
#ifndef PT_BASE_ARENA_H
#define PT_BASE_ARENA_H

#include <stddef.h>

typedef struct pt_arena {
    struct pt_arena_chunk *newest;
    size_t used; /* bytes of the newest chunk */
} pt_arena;

/* Room for `count` elements, aligned to a cache line, or NULL. pt_arena_allocate leaves it uninitialised. */
void *pt_arena_allocate(pt_arena *arena, int count, size_t element_size);
void *pt_arena_allocate_zeroed(pt_arena *arena, int count, size_t element_size);

/* Frees all allocations. An arena that is asked for the same sizes each frame soon stops calling malloc. */
void pt_arena_reset(pt_arena *arena);
void pt_arena_release(pt_arena *arena);

#endif
