/* The LZW compression of GIF. */
#ifndef PT_IMAGE_LZW_H
#define PT_IMAGE_LZW_H

#include "base/buffer.h"

enum { PT_MAX_SIMILAR_COLOURS = 6 };

/* The indices that may replace an index in lossy compression, the nearest first. */
typedef struct pt_similar_colours {
    uint8_t count;
    uint8_t indices[PT_MAX_SIMILAR_COLOURS];
} pt_similar_colours;

typedef struct pt_lzw_source {
    const uint8_t *indices;
    const uint8_t *substitutes;        /* for each pixel, an index that looks the same; used if shorter */
    int count;                         /* at least 1 */
    int index_bits;                    /* 2..8 */
    uint8_t common;                    /* the index with the longest runs; a wrong guess costs only time */
    const pt_similar_colours *similar; /* by substitute; NULL for lossless */
} pt_lzw_source;

/* Appends an image's data: the code size, the codes in blocks, and the empty block. */
void pt_lzw_write(const pt_lzw_source *source, pt_buffer *out);

#endif
