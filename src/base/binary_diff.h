/* Binary patches: an array as the runs that it shares with a base array, and the literal bytes between the
 * runs. docs/documents.md has the format. */
#ifndef PT_BASE_BINARY_DIFF_H
#define PT_BASE_BINARY_DIFF_H

#include "base/buffer.h"

typedef struct pt_bytes {
    const uint8_t *start;
    size_t size;
} pt_bytes;

/* Appends the patch that makes `target` from `base`, whose first `known_prefix` bytes are known to be equal.
 * Sizes must fit in 32 bits. Running out of memory is remembered in the buffer. */
void pt_diff_write(pt_bytes base, pt_bytes target, size_t known_prefix, pt_buffer *out);

/* As pt_diff_write, given only what follows `prefix` equal bytes of each array. */
void pt_diff_write_tails(size_t prefix, pt_bytes base_tail, pt_bytes target_tail, pt_buffer *out);

/* As pt_diff_write, for two blocks of one type with no links. False, with nothing appended, if the patch
 * would save less than half of the target. */
bool pt_diff_write_blocks(const void *base, const void *target, pt_buffer *out);

/* The size of the array that a patch makes. False if the patch is malformed, or reaches outside the base. */
bool pt_diff_measure(pt_bytes patch, size_t base_size, size_t *size);

/* Applies a patch that pt_diff_measure accepts. `target` has room for the result. */
void pt_diff_apply(pt_bytes patch, const uint8_t *base, uint8_t *target);

/* The elements of a block, which must not be NULL. */
pt_bytes pt_bytes_of_block(const void *block);

#endif
