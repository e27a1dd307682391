/* The program's hash table. It maps the hash of a key to indices into an array that the caller keeps, so it
 * serves keys of any type and the caller compares them:
 *
 *     pt_hash_search search = pt_hash_table_search(&table, hash_of(key));
 *     while (pt_hash_search_next(&search)) {
 *         if (equal(entries[search.index].key, key)) ...
 */
#ifndef PT_BASE_HASH_TABLE_H
#define PT_BASE_HASH_TABLE_H

#include <stdint.h>

#include "base/block.h"

typedef struct pt_hash_slot {
    uint32_t tag;       /* the hash, mixed and shortened */
    int index_plus_one; /* 0 in a free slot */
} pt_hash_slot;

/* Open addressing with linear probing. A zeroed table is empty. */
typedef struct pt_hash_table {
    pt_hash_slot *slots; /* a block, which another block may link to; the count is a power of two */
    int count;           /* slots in use: at most half */
} pt_hash_table;

void pt_hash_table_release(pt_hash_table *table);

/* Removes every index and keeps the memory. */
void pt_hash_table_clear(pt_hash_table *table);

/* Makes room for `count` indices in all, so that adding them cannot fail. False if memory runs out. */
bool pt_hash_table_reserve(pt_hash_table *table, int count);

/* Adds an index, which is not negative, even if others have the same hash. False if memory runs out. */
bool pt_hash_table_add(pt_hash_table *table, uint64_t hash, int index);

/* A walk over the indices that may have a given hash, in no particular order. It is valid until the table
 * changes. */
typedef struct pt_hash_search {
    int index; /* set by pt_hash_search_next */
    const pt_hash_slot *slots;
    uint32_t tag, position, mask;
} pt_hash_search;

/* Fibonacci hashing, so that an address or a small number can be its own hash. */
static inline uint32_t pt_hash_table_tag(uint64_t hash)
{
    return (uint32_t)(hash * 0x9e3779b97f4a7c15U >> 32);
}

static inline pt_hash_search pt_hash_table_search(const pt_hash_table *table, uint64_t hash)
{
    const uint32_t tag = pt_hash_table_tag(hash);
    return (pt_hash_search){-1, table->slots, tag, tag, (uint32_t)pt_count(table->slots) - 1};
}

/* Moves to the next candidate. False when none is left. */
static inline bool pt_hash_search_next(pt_hash_search *search)
{
    while (search->slots) {
        const pt_hash_slot slot = search->slots[search->position++ & search->mask];
        search->index = slot.index_plus_one - 1;
        if (search->index < 0 || slot.tag == search->tag) {
            return search->index >= 0;
        }
    }
    return false;
}

#endif
