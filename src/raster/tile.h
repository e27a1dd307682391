/* The second half of the fast rasterizer: from one tile's bins to its pixels, all in a core's own cache. */
#ifndef PT_TILE_H
#define PT_TILE_H

#include "base/buffer.h"
#include "raster/paint.h"

typedef struct pt_kernels {
    const pt_bin_kernel *bin;
    const pt_cover_kernel *cover;
    const pt_shade_kernel *shade;
    const pt_light_kernel *light;
    const pt_texture_kernel *texture;
    const pt_paint_kernel *paint;
} pt_kernels;

/* One view of the draws, binned. */
typedef struct pt_pass {
    pt_kernels kernels;
    const pt_plan *plan;
    pt_corner *corners;
    pt_bins *bins; /* one for each worker */
    int worker_count;
    int columns, rows; /* of tiles */
} pt_pass;

enum { PT_WAITING_ENTRIES = 64 };

typedef struct pt_tile pt_tile;

/* Does something with the tile's batch, which holds at least one fragment. */
typedef void pt_batch_action(pt_tile *tile);

/* One worker's scratch memory. Only `layers` needs to start zeroed. */
struct pt_tile {
    pt_cover cover;
    pt_shading batch;
    pt_fragments whole, partial;
    pt_hits hits;
    pt_paint paint;
    const pt_pass *pass;
    pt_entry waiting[PT_WAITING_ENTRIES]; /* special ones, until they fill some vectors */
    int waiting_count;
    pt_batch_action *action; /* for the fragments of special entries */
    pt_buffer layers;        /* the blended triangles */
    bool failed;             /* memory ran out */
};

/* Tiles are numbered in rows. */
pt_rect pt_pass_tile_rect(const pt_pass *pass, int index);
bool pt_pass_tile_is_empty(const pt_pass *pass, int index);

/* For tiles in a row that show nothing but the background. */
void pt_pass_blank_tiles(const pt_pass *pass, int first, int count, pt_frame *frame);

/* Both empty the tile's bins. */
void pt_tile_draw(pt_tile *tile, const pt_pass *pass, int index, const pt_ground_plan *ground,
                  pt_frame *frame);
void pt_tile_cast_shadow(pt_tile *tile, const pt_pass *pass, int index, pt_texel_sink *sink,
                         const void *target);

/* tile_colours.c: each fills the colours of the tile's batch, the first before any light, and the second as
 * they are painted. */
void pt_tile_find_base_colours(pt_tile *tile);
void pt_tile_find_colours(pt_tile *tile);

#endif
