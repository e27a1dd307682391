/* A map from addresses to numbers. It owns nothing that its keys point to. */
#ifndef PT_BASE_POINTER_MAP_H
#define PT_BASE_POINTER_MAP_H

#include "base/hash_table.h"

/* A zeroed map is empty. */
typedef struct pt_pointer_map {
    struct pt_pointer_entry *entries; /* a block */
    pt_hash_table table;
} pt_pointer_map;

void pt_pointer_map_release(pt_pointer_map *map);

/* 0 if the key is not in the map. */
int pt_pointer_map_get(const pt_pointer_map *map, const void *key);

/* Where the number of a key is kept, until the next key is added. A new key, which must not be NULL, starts
 * with 0. NULL if memory runs out. */
int *pt_pointer_map_at(pt_pointer_map *map, const void *key);

#endif
