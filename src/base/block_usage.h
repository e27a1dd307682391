/* How much memory trees of blocks occupy, with what they share counted once. */
#ifndef PT_BASE_BLOCK_USAGE_H
#define PT_BASE_BLOCK_USAGE_H

#include "base/buffer.h"
#include "base/pointer_map.h"

/* A zeroed pt_block_usage has counted nothing. If memory runs out, the count is too low. */
typedef struct pt_block_usage {
    pt_pointer_map counted; /* shared blocks, which could be visited again */
    pt_buffer stack;
} pt_block_usage;

void pt_block_usage_release(pt_block_usage *usage);

/* The bytes of a tree, which may be NULL, that have not been counted yet. Cached values count too, so no
 * other thread may refresh them meanwhile. */
size_t pt_block_usage_count(pt_block_usage *usage, const void *root);

#endif
