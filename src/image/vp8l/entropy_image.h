/* The entropy-coded images of lossless WebP: literal pixels, copies of earlier pixels, and a cache of recent
 * colours. A pixel is 0xAARRGGBB. */
#ifndef PT_IMAGE_VP8L_ENTROPY_IMAGE_H
#define PT_IMAGE_VP8L_ENTROPY_IMAGE_H

#include "image/vp8l/prefix_code.h"

enum { PT_VP8L_NEIGHBOURS = 120 };

/* A small image with one pixel for each square tile of a larger image. */
typedef struct pt_vp8l_tiles {
    const uint32_t *pixels; /* in an arena */
    int width, height;
    int bits; /* a tile's side is 2 to this power */
} pt_vp8l_tiles;

static inline uint32_t pt_vp8l_tile_at(const pt_vp8l_tiles *tiles, int x, int y)
{
    return tiles->pixels[(y >> tiles->bits) * tiles->width + (x >> tiles->bits)];
}

/* Its arrays are in an arena. It holds only as many earlier pixels as a copy can reach. */
typedef struct pt_vp8l_image {
    int width;
    int total, position;          /* pixels in all, and those that have been decoded */
    struct pt_vp8l_group *groups; /* of codes */
    pt_vp8l_tiles group_tiles;    /* with no pixels if there is one group */
    uint32_t *cache;              /* NULL if there is none */
    int cache_bits;
    uint32_t *history; /* a ring, by position */
    int history_mask;
    int copy_length, copy_distance; /* of a copy that is not finished */
    int neighbour_distances[PT_VP8L_NEIGHBOURS];
} pt_vp8l_image;

/* Reads what precedes the pixels of the main image. */
pt_status pt_vp8l_image_open(pt_vp8l_image *image, pt_vp8l_bits *bits, int width, int height, pt_arena *arena,
                             pt_error *error);
pt_status pt_vp8l_image_read_row(pt_vp8l_image *image, pt_vp8l_bits *bits, uint32_t *row, pt_error *error);

/* Reads a whole image other than the main image. */
pt_status pt_vp8l_read_subimage(uint32_t *pixels, pt_vp8l_bits *bits, int width, int height, pt_error *error);

/* Reads the size of the tiles, and their pixels, for a larger image of this size. */
pt_status pt_vp8l_tiles_read(pt_vp8l_tiles *tiles, pt_vp8l_bits *bits, int width, int height, pt_arena *arena,
                             pt_error *error);

#endif
