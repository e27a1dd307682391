#include "base/hash_table.h"

#include <string.h>

enum { MIN_SLOTS = 16, MAX_SLOTS = 1 << 30 };

static const pt_block_type slots_type = {.element_size = sizeof(pt_hash_slot)};

void pt_hash_table_release(pt_hash_table *table)
{
    pt_block_release(table->slots);
    *table = (pt_hash_table){0};
}

void pt_hash_table_clear(pt_hash_table *table)
{
    if (table->count > 0) {
        memset(table->slots, 0, (size_t)pt_count(table->slots) * sizeof *table->slots);
    }
    table->count = 0;
}

static void insert(pt_hash_slot *slots, pt_hash_slot slot)
{
    const uint32_t mask = (uint32_t)pt_count(slots) - 1;
    uint32_t position = slot.tag & mask;
    while (slots[position].index_plus_one) {
        position = (position + 1) & mask;
    }
    slots[position] = slot;
}

bool pt_hash_table_reserve(pt_hash_table *table, int count)
{
    if (count <= pt_count(table->slots) / 2) {
        return true;
    }
    int slot_count = MIN_SLOTS;
    while (slot_count / 2 < count && slot_count < MAX_SLOTS) {
        slot_count *= 2;
    }
    pt_hash_slot *slots = count <= slot_count / 2 ? pt_block_create(&slots_type, slot_count) : NULL;
    if (!slots) {
        return false;
    }
    for (int i = 0; i < pt_count(table->slots); i++) {
        if (table->slots[i].index_plus_one) {
            insert(slots, table->slots[i]);
        }
    }
    pt_block_release(table->slots);
    table->slots = slots;
    return true;
}

bool pt_hash_table_add(pt_hash_table *table, uint64_t hash, int index)
{
    if (!pt_hash_table_reserve(table, table->count + 1)) {
        return false;
    }
    insert(table->slots, (pt_hash_slot){pt_hash_table_tag(hash), index + 1});
    table->count++;
    return true;
}
