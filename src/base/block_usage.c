#include "base/block_usage.h"

#include <string.h>

#include "base/block.h"

void pt_block_usage_release(pt_block_usage *census)
{
    pt_pointer_map_release(&census->counted);
    pt_buffer_release(&census->waiting);
}

static void meet(pt_block_usage *census, const void *block)
{
    if (!block) {
        return;
    }
    if (pt_block_is_shared(block)) {
        int *was_met = pt_pointer_map_at(&census->counted, block);
        if (!was_met || *was_met) {
            return;
        }
        *was_met = true;
    }
    pt_buffer_append(&census->waiting, &block, sizeof block);
}

size_t pt_block_usage_count(pt_block_usage *census, const void *root)
{
    size_t bytes = 0;
    meet(census, root);
    while (census->waiting.size > 0) {
        const void *block = NULL;
        census->waiting.size -= sizeof block;
        memcpy(&block, census->waiting.bytes + census->waiting.size, sizeof block);
        bytes += pt_block_memory_size(block);
        for (int link = 0; link < pt_block_type_of(block)->link_count; link++) {
            for (int element = 0; element < pt_count(block); element++) {
                meet(census, pt_block_link(block, element, link));
            }
        }
    }
    return bytes;
}
