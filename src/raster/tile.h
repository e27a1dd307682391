/* The second half of the fast rasterizer: from one tile's bins to its pixels, all in a core's own cache. */
#ifndef PT_RASTER_TILE_H
#define PT_RASTER_TILE_H

#include "base/buffer.h"
#include "raster/resolve.h"

typedef struct pt_raster_kernels {
    const pt_bin_kernel *bin;
    const pt_coverage_kernel *coverage;
    const pt_shade_kernel *shade;
    const pt_light_kernel *light;
    const pt_texture_kernel *texture;
    const pt_resolve_kernel *resolve;
} pt_raster_kernels;

/* One view of the draws, binned. */
typedef struct pt_raster_pass {
    pt_raster_kernels kernels;
    const pt_frame_setup *setup;
    pt_screen_vertex *corners;
    pt_bins *bins; /* one for each worker */
    int worker_count;
    int columns, rows; /* of tiles */
} pt_raster_pass;

enum { PT_WAITING_ENTRIES = 64 };

typedef struct pt_tile pt_tile;

/* Does something with the tile's batch, which holds at least one fragment. */
typedef void pt_batch_action(pt_tile *tile);

/* One worker's scratch memory. Only `blended_entries` needs to start zeroed. */
struct pt_tile {
    pt_coverage coverage;
    pt_fragment_batch batch;
    pt_fragments whole, partial;
    pt_sample_hits hits;
    pt_tile_colours output;
    const pt_raster_pass *pass;
    pt_bin_entry waiting[PT_WAITING_ENTRIES]; /* special entries, until they fill some vectors */
    int waiting_count;
    pt_batch_action *action;   /* for the fragments of special entries */
    pt_buffer blended_entries; /* the blended triangles */
    bool failed;               /* memory ran out */
};

/* Tiles are numbered in rows. */
pt_rect pt_raster_pass_tile_rect(const pt_raster_pass *pass, int index);
bool pt_raster_pass_tile_is_empty(const pt_raster_pass *pass, int index);

/* Clears a run of tiles in a row that show only the background. */
void pt_raster_pass_clear_tiles(const pt_raster_pass *pass, int first, int count, pt_framebuffer *frame);

/* Drawing a tile and casting its shadow both empty its bins. */
void pt_tile_draw(pt_tile *tile, const pt_raster_pass *pass, int index, const pt_ground_setup *ground,
                  pt_framebuffer *frame);
void pt_tile_cast_shadow(pt_tile *tile, const pt_raster_pass *pass, int index, pt_texel_sink *sink,
                         const void *target);

/* In tile_shading.c. Both fill the colours of the tile's batch: the base colours before any light, or the
 * final colours. */
void pt_tile_find_base_colours(pt_tile *tile);
void pt_tile_find_colours(pt_tile *tile);

#endif
