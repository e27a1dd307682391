#include "base/block_usage.h"

#include <string.h>

#include "base/block.h"

void pt_block_usage_release(pt_block_usage *usage)
{
    pt_pointer_map_release(&usage->counted);
    pt_buffer_release(&usage->stack);
}

static void visit(pt_block_usage *usage, const void *block)
{
    if (!block) {
        return;
    }
    if (pt_block_is_shared(block)) {
        int *was_visited = pt_pointer_map_at(&usage->counted, block);
        if (!was_visited || *was_visited) {
            return;
        }
        *was_visited = true;
    }
    pt_buffer_append(&usage->stack, &block, sizeof block);
}

size_t pt_block_usage_count(pt_block_usage *usage, const void *root)
{
    size_t bytes = 0;
    visit(usage, root);
    while (usage->stack.size > 0) {
        const void *block = NULL;
        usage->stack.size -= sizeof block;
        memcpy(&block, usage->stack.bytes + usage->stack.size, sizeof block);
        bytes += pt_block_memory_size(block);
        const void *cached = pt_block_peek_cache(block);
        visit(usage, cached);
        pt_block_release(cached);
        for (int link = 0; link < pt_block_type_of(block)->link_count; link++) {
            for (int element = 0; element < pt_count(block); element++) {
                visit(usage, pt_block_link(block, element, link));
            }
        }
    }
    return bytes;
}
