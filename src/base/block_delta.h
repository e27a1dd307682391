/* A tree of blocks as its differences from another, the base. A delta keeps neither tree alive. It holds a
 * patch for each block that differs, or the block itself where a patch would save little.
 *
 * A block that is still alive when the delta is applied is used again and not rebuilt. So addresses compare
 * as they did before: what was shared is shared, also with trees that are held elsewhere. A delta holds no
 * cache of a patched block; a rebuilt block inherits the base's. */
#ifndef PT_BASE_BLOCK_DELTA_H
#define PT_BASE_BLOCK_DELTA_H

#include "base/block.h"

/* A block. NULL is the delta of a tree from itself. */
typedef struct pt_delta pt_delta;

/* Both functions give a new reference, and return false if memory runs out. pt_delta_apply needs a base with
 * the same contents as the base that the delta was made from. */
bool pt_delta_create(const void *base, const void *target, const pt_delta **delta);
bool pt_delta_apply(const pt_delta *delta, const void *base, const void **target);

/* Which elements of two blocks of one type are versions of each other, given one insertion or removal. */
typedef struct pt_alignment {
    /* The target's elements before this index are counted from the start, and the rest from the end. */
    int split;
    int target_count, base_count;
} pt_alignment;

pt_alignment pt_align_blocks(const void *base, const void *target);

/* The base's element that corresponds to an element of the target; -1 if there is none. */
int pt_aligned_element(pt_alignment alignment, int element);

#endif
