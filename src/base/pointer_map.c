#include "base/pointer_map.h"

typedef struct pt_pointer_entry {
    const void *key;
    int number;
} pt_pointer_entry;

static const pt_block_type entries_type = {.element_size = sizeof(pt_pointer_entry)};

void pt_pointer_map_release(pt_pointer_map *map)
{
    pt_hash_table_release(&map->table);
    pt_block_release(map->entries);
    *map = (pt_pointer_map){0};
}

static pt_pointer_entry *find_entry(const pt_pointer_map *map, const void *key)
{
    pt_hash_search search = pt_hash_table_search(&map->table, (uintptr_t)key);
    while (pt_hash_search_next(&search)) {
        if (map->entries[search.index].key == key) {
            return &map->entries[search.index];
        }
    }
    return NULL;
}

int pt_pointer_map_get(const pt_pointer_map *map, const void *key)
{
    const pt_pointer_entry *entry = find_entry(map, key);
    return entry ? entry->number : 0;
}

int *pt_pointer_map_at(pt_pointer_map *map, const void *key)
{
    pt_pointer_entry *entry = find_entry(map, key);
    if (entry) {
        return &entry->number;
    }
    const int index = map->table.count;
    pt_pointer_entry *entries = pt_block_resize(map->entries, &entries_type, index + 1);
    if (!entries) {
        return NULL;
    }
    map->entries = entries;
    entries[index] = (pt_pointer_entry){key, 0};
    return pt_hash_table_add(&map->table, (uintptr_t)key, index) ? &entries[index].number : NULL;
}
