/* The bits and the canonical prefix codes of lossless WebP. */
#ifndef PT_IMAGE_VP8L_PREFIX_CODE_H
#define PT_IMAGE_VP8L_PREFIX_CODE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/error.h"

/* Reads from each byte's lowest bit. Zeros follow the end. Start with {bytes, size}. */
typedef struct pt_vp8l_bits {
    const uint8_t *bytes; /* borrowed */
    size_t size;
    size_t next;     /* the first byte that is not in `window`; it may be past the end */
    uint64_t window; /* the next `count` bits */
    int count;
} pt_vp8l_bits;

/* Brings at least 32 bits into the window. */
static inline void pt_vp8l_bits_fill(pt_vp8l_bits *bits)
{
    for (; bits->count < 32; bits->count += 8, bits->next++) {
        bits->window |= (uint64_t)(bits->next < bits->size ? bits->bytes[bits->next] : 0) << bits->count;
    }
}

/* `count` is at most 24. */
static inline int pt_vp8l_bits_read(pt_vp8l_bits *bits, int count)
{
    pt_vp8l_bits_fill(bits);
    const int value = (int)(bits->window & ((1U << count) - 1));
    bits->window >>= count;
    bits->count -= count;
    return value;
}

/* Whether more bits have been read than there are. */
static inline bool pt_vp8l_bits_overran(const pt_vp8l_bits *bits)
{
    return bits->next - (size_t)(bits->count / 8) > bits->size;
}

#define pt_vp8l_fail(error) pt_fail(error, PT_BAD_INPUT, "damaged WebP")

enum {
    PT_VP8L_MAX_CODE_LENGTH = 15,
    PT_VP8L_MAX_CACHE_BITS = 11,
    PT_VP8L_LITERALS = 256,
    PT_VP8L_LENGTHS = 24
};

/* Its arrays are in an arena. */
typedef struct pt_vp8l_code {
    /* By the next `table_bits` bits: a symbol times 16 plus its length, or UINT16_MAX for a longer code. */
    const uint16_t *table;
    int table_bits;
    const uint16_t *symbols;                      /* in the order of their codes */
    uint16_t counts[PT_VP8L_MAX_CODE_LENGTH + 1]; /* of the codes of each length */
} pt_vp8l_code;

pt_status pt_vp8l_code_read(pt_vp8l_code *code, pt_vp8l_bits *bits, int alphabet_size, pt_arena *arena,
                            pt_error *error);

/* Reads a symbol bit by bit, without the table. */
int pt_vp8l_read_long_symbol(const pt_vp8l_code *code, pt_vp8l_bits *bits);

static inline int pt_vp8l_read_symbol(const pt_vp8l_code *code, pt_vp8l_bits *bits)
{
    pt_vp8l_bits_fill(bits);
    const int entry = code->table[bits->window & ((1U << code->table_bits) - 1)];
    if (entry == UINT16_MAX) {
        return pt_vp8l_read_long_symbol(code, bits);
    }
    bits->window >>= entry % 16;
    bits->count -= entry % 16;
    return entry / 16;
}

#endif
