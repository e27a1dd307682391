#include "base/pointer_map.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 64 };

typedef struct pt_pointer_entry {
    const void *key;
    int number;
} pt_pointer_entry;

void pt_pointer_map_release(pt_pointer_map *map)
{
    free(map->entries);
    *map = (pt_pointer_map){0};
}

/* The key's entry, or the empty one where it would go. */
static pt_pointer_entry *find_entry(const pt_pointer_map *map, const void *key)
{
    const size_t mask = map->capacity - 1;
    size_t slot = (size_t)((uintptr_t)key * 0x9e3779b97f4a7c15U >> 32) & mask;
    while (map->entries[slot].key && map->entries[slot].key != key) {
        slot = (slot + 1) & mask;
    }
    return &map->entries[slot];
}

static bool grow(pt_pointer_map *map)
{
    pt_pointer_map grown = {.capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY,
                            .count = map->count};
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key) {
            *find_entry(&grown, map->entries[i].key) = map->entries[i];
        }
    }
    free(map->entries);
    *map = grown;
    return true;
}

int pt_pointer_map_get(const pt_pointer_map *map, const void *key)
{
    return map->entries ? find_entry(map, key)->number : 0;
}

int *pt_pointer_map_at(pt_pointer_map *map, const void *key)
{
    if (2 * map->count >= map->capacity && !grow(map)) {
        return NULL;
    }
    pt_pointer_entry *entry = find_entry(map, key);
    map->count += !entry->key;
    entry->key = key;
    return &entry->number;
}
