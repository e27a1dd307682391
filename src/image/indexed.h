/* Pictures as palette indices. A pixel's index depends on the palette and that pixel alone, so what stands
 * still in an animation never flickers. */
#ifndef PT_IMAGE_INDEXED_H
#define PT_IMAGE_INDEXED_H

#include "image/palette.h"

/* A zeroed picture is empty. */
typedef struct pt_indexed_picture {
    int width, height;
    uint8_t *indices; /* all valid, in rows from the top, with no padding */
    int tile_columns, tile_rows;
    uint8_t *tile_used; /* in rows; 0 promises that all of a tile's indices equal `background` */
    uint8_t background;
} pt_indexed_picture;

void pt_indexed_picture_release(pt_indexed_picture *indexed);

/* A copy of a palette, with a cache of the colours met so far. Each thread needs its own. */
typedef struct pt_palette_mapper pt_palette_mapper;

/* NULL if memory runs out. */
pt_palette_mapper *pt_palette_mapper_create(const pt_palette *palette);
void pt_palette_mapper_destroy(pt_palette_mapper *mapper);
void pt_palette_mapper_set_palette(pt_palette_mapper *mapper, const pt_palette *palette);

/* Gives each pixel its nearest colour, reusing the memory of *indexed. Transparent pixels get the index after
 * the palette's last, or 0 if the palette is full. */
pt_status pt_palette_mapper_map(pt_palette_mapper *mapper, const pt_picture *picture,
                                pt_indexed_picture *indexed, pt_error *error);

/* The fraction of the picture's visible pixels, other than background, to which `indexed` and its palette
 * give a plainly different colour. It is estimated from a grid of pixels, and is 0 for only a few. */
float pt_palette_miss_fraction(const pt_palette *palette, const pt_picture *picture,
                               const pt_indexed_picture *indexed);

#endif
