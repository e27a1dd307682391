/* Scratch memory that is handed out piece by piece and taken back at once. A zeroed arena is empty. */
#ifndef PT_BASE_ARENA_H
#define PT_BASE_ARENA_H

#include <stddef.h>

typedef struct pt_arena {
    struct pt_arena_chunk *newest;
    size_t used; /* bytes of the newest chunk */
} pt_arena;

/* Room for `count` elements, on a cache line, or NULL. The first is uninitialised and the second zeroed. */
void *pt_arena_allocate(pt_arena *arena, int count, size_t element_size);
void *pt_arena_allocate_zeroed(pt_arena *arena, int count, size_t element_size);

/* Takes everything back. An arena that is asked for the same each frame soon stops allocating. */
void pt_arena_reset(pt_arena *arena);
void pt_arena_release(pt_arena *arena);

#endif
