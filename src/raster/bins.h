/* The first half of the fast rasterizer: vertices go to the screen, and triangles to the tiles they touch. */
#ifndef PT_RASTER_BINS_H
#define PT_RASTER_BINS_H

#include "raster/triangle.h"

enum { PT_CLIPPED = -1 };

typedef struct pt_bin_entry {
    int32_t corners[3]; /* clockwise, among all draws' vertices; or the first is PT_CLIPPED */
    int32_t triangle;
} pt_bin_entry;

/* The entries are in no particular order. */
typedef struct pt_bin {
    pt_bin_entry *entries;
    int count, capacity;
} pt_bin;

typedef struct pt_tile_bins {
    pt_bin opaque;  /* opaque and not clipped */
    pt_bin special; /* masked, blended or clipped */
} pt_tile_bins;

/* One worker's bins, so that filling them needs no lock. Zeroed bins are empty. */
typedef struct pt_bins {
    pt_tile_bins *tiles; /* in rows */
    int columns;
    int tile_capacity;
    bool failed; /* memory ran out and a triangle was lost */
} pt_bins;

/* Drawing a tile empties its bins, so all bins are empty between passes. False if memory runs out. */
bool pt_bins_prepare(pt_bins *bins, int columns, int rows);
void pt_bins_release(pt_bins *bins);

bool pt_bin_grow(pt_bin *bin);

static inline void pt_bins_add(pt_bins *bins, pt_bin *bin, pt_bin_entry entry)
{
    if (bin->count < bin->capacity || pt_bin_grow(bin)) {
        bin->entries[bin->count++] = entry;
    } else {
        bins->failed = true;
    }
}

void pt_bins_add_clipped(pt_bins *bins, const pt_frame_setup *setup, const pt_prepared_draw *prepared,
                         int triangle);

/* Ranges count within the draw and start at a multiple of PT_VERTEX_PADDING. `corners` holds the projected
 * vertices of all draws. */
typedef struct pt_bin_kernel {
    void (*project)(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int first, int end,
                    pt_screen_vertex *corners);
    void (*bin)(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int first, int end,
                const pt_screen_vertex *corners, pt_bins *bins);
} pt_bin_kernel;

PT_KERNEL_DECLARE(pt_bin_kernel, pt_bin_kernel);

#endif
