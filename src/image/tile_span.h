/* Iterates over the spans of used tiles in one row of tiles. */
#ifndef PT_IMAGE_TILE_SPAN_H
#define PT_IMAGE_TILE_SPAN_H

#include "base/picture.h"
#include "base/scalar.h"

/* Pixel columns from `left` up to, not including, `right`. */
typedef struct pt_tile_span {
    int left, right;
} pt_tile_span;

/* Start with a zeroed span. `used` is one row of the tile mask of a picture `width` pixels wide. */
static inline bool pt_tile_span_next(pt_tile_span *span, const uint8_t *used, int width)
{
    const int columns = pt_divide_up(width, PT_TILE_SIZE);
    int column = pt_divide_up(span->right, PT_TILE_SIZE);
    while (column < columns && !used[column]) {
        column++;
    }
    span->left = column * PT_TILE_SIZE;
    while (column < columns && used[column]) {
        column++;
    }
    span->right = pt_min(column * PT_TILE_SIZE, width);
    return span->left < span->right;
}

#endif
