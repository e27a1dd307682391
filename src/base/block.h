/* Shared, copy-on-write arrays: the building blocks of documents.
 *
 * A block is used through a pointer to its first element, and NULL is the empty block. Its type says where an
 * element holds links to other blocks, so copying and freeing need no code for each type. A `const` pointer
 * may be shared and never changes; a plain one has a single owner. */
#ifndef PT_BASE_BLOCK_H
#define PT_BASE_BLOCK_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { PT_BLOCK_MAX_LINKS = 16 };

typedef struct pt_block_type {
    size_t element_size;
    int link_count;
    size_t link_offsets[PT_BLOCK_MAX_LINKS]; /* each link owns one reference, or is NULL */
} pt_block_type;

/* The type of an element with links at the given offsets. */
#define PT_BLOCK_TYPE(element, ...)                                               \
    {                                                                             \
        sizeof(element), (int)(sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t)), \
        {                                                                         \
            __VA_ARGS__                                                           \
        }                                                                         \
    }

/* Elements with no links, and elements that are one link each. */
extern const pt_block_type pt_bytes_type, pt_ints_type, pt_floats_type, pt_links_type;

/* Precedes the elements. It is private, but declared here so that pt_count can be inlined. */
typedef struct pt_block_header {
    _Alignas(max_align_t) struct pt_block_header *self; /* leads from a const block to a writable header */
    const pt_block_type *type;
    const void **weak;                     /* see pt_block_weak; a reference, or NULL */
    struct pt_block_header *twin;          /* see pt_block_edit_tail; mutual, or NULL */
    _Atomic(struct pt_cache_cell *) cache; /* see pt_block_refresh_cache; owned, or NULL */
    atomic_int references;                 /* 0 in a twin that is kept as a spare */
    int count;
    int capacity;
    int common;     /* leading elements that equal the twin's */
    int tail_edits; /* how often pt_block_edit_tail made this block and its earlier versions */
} pt_block_header;

static inline int pt_count(const void *block)
{
    return block ? ((const pt_block_header *)block)[-1].count : 0;
}

static inline const pt_block_type *pt_block_type_of(const void *block)
{
    return ((const pt_block_header *)block)[-1].type;
}

/* Link number `link` of element number `element`. */
const void *pt_block_link(const void *block, int element, int link);

/* The bytes that a block occupies, without the blocks that it links to. */
size_t pt_block_memory_size(const void *block);

/* Whether a block has more than one reference. */
bool pt_block_is_shared(const void *block);

/* Zeroed elements with one reference. Every function here that returns a block gives NULL if memory runs out,
 * with the arguments left as they were. */
void *pt_block_create(const pt_block_type *type, int count);

/* A block of the text's bytes and its terminator. */
char *pt_block_from_text(const char *text);

/* Adds a reference and returns its argument. */
const void *pt_block_retain(const void *block);

void pt_block_release(const void *block);

/* Add or drop a reference for each link of one element, which need not be in a block. */
void pt_block_retain_links(const pt_block_type *type, const void *element);
void pt_block_release_links(const pt_block_type *type, const void *element);

/* Points a link to a text block and retains it. The text may be NULL, or the link's current text. */
void pt_text_link_assign(const char **link, const char *text);

/* Trades the caller's reference for a writable block: the block itself if it is not shared, else a copy. */
void *pt_block_edit(const void *block);

/* As pt_block_edit, with a new count, and also for the empty block. New elements are zero. */
void *pt_block_resize(const void *block, const pt_block_type *type, int count);

/* As pt_block_edit, with one element removed. */
void *pt_block_remove(const void *block, int index);

/* pt_block_resize for a block with no links, of which the caller changes no element before `first`. Once a
 * block has been edited often enough for its size, the copy and the original become twins. Whichever is
 * released first is kept as a spare for the other's next copy, which then copies only the tail. Twins must be
 * edited and finally released by one thread at a time. */
void *pt_block_edit_tail(const void *block, const pt_block_type *type, int count, int first);

/* How many leading elements of two blocks are known to be equal without comparing them. */
int pt_block_known_prefix(const void *a, const void *b);

/* A weak reference: a block whose one element points to the given block until that block is freed or edited,
 * and is NULL from then on. It is for the thread that edits and releases the block. */
const void *const *pt_block_weak(const void *block);

/* Points an expired weak reference to a new block with the same contents as the old. */
void pt_block_revive_weak(const void *const *weak, const void *block);

/* A block with links may have a cache: one block, the value, that was computed from its contents. The value
 * is no part of those contents, and any thread may use the functions below on a shared block.
 *
 * A value outlasts edits, and a copy of the block starts with the original's value, so a value is only a hint
 * until it has been checked. A value retains the blocks that it was computed from; equal addresses then mean
 * equal contents. It must not retain the block that caches it, which would be a cycle. */

/* Checks *value, a link that is NULL at first, and replaces it if it is stale. False on failure. Runs under
 * the cache's lock, so it must not copy the caching block. */
typedef bool pt_cache_refresh(const void **value, void *context);

/* A new reference to the value that `refresh` leaves. NULL if `refresh` fails or memory runs out. */
const void *pt_block_refresh_cache(const void *block, pt_cache_refresh *refresh, void *context);

/* A new reference to the value, unchecked; NULL if there is none. */
const void *pt_block_peek_cache(const void *block);

void pt_block_clear_cache(const void *block);

/* Gives a block the value of another version of itself, if that has one and memory allows. */
void pt_block_inherit_cache(void *block, const void *version);

#endif
