/* Which triangle each sample of a tile sees.
 *
 * Samples lie in strips of 32 rows of four slots, so that a vector of any width is a few whole rows. The four
 * slots are neighbouring pixels, or with anti-aliasing one pixel's samples. */
#ifndef PT_RASTER_COVERAGE_H
#define PT_RASTER_COVERAGE_H

#include "raster/bins.h"

enum {
    PT_TILE_PIXELS = PT_TILE_SIZE * PT_TILE_SIZE,
    PT_TILE_SAMPLES = PT_TILE_PIXELS * PT_MAX_SAMPLES,
    PT_STRIP_SLOTS = 4 * PT_TILE_SIZE,
    PT_MAX_LANES = 16,
    PT_ROW_SHIFT = 5,
    /* A location is a pixel's index within its tile, with a mask of its samples from this bit up. */
    PT_SAMPLE_MASK_SHIFT = 2 * PT_ROW_SHIFT,
};

_Static_assert(1 << PT_ROW_SHIFT == PT_TILE_SIZE, "a location holds a column and a row of a tile");

typedef struct pt_coverage {
    _Alignas(64) float nearness[PT_TILE_SAMPLES + PT_MAX_LANES]; /* -INFINITY where there is no triangle */
    _Alignas(64) int32_t triangles[PT_TILE_SAMPLES];
    const pt_frame_setup *setup;
    pt_rect rect; /* the tile, cut to the picture */
} pt_coverage;

/* A fragment is what one triangle shows in one pixel. */
typedef struct pt_fragments {
    _Alignas(64) int32_t locations[PT_TILE_SAMPLES + PT_MAX_LANES];
    _Alignas(64) int32_t triangles[PT_TILE_SAMPLES + PT_MAX_LANES];
    int count;
} pt_fragments;

/* The samples where a triangle is not behind what the coverage holds. The samples of one pixel are
 * consecutive. */
typedef struct pt_sample_hits {
    _Alignas(64) int32_t slots[PT_TILE_SAMPLES + PT_MAX_LANES];
    _Alignas(64) float nearness[PT_TILE_SAMPLES + PT_MAX_LANES];
    int count;

    /* Called for each triangle that has hits. */
    void (*take)(void *context, int triangle);
    void *context;
} pt_sample_hits;

static inline int pt_slot_of(int samples, int x, int y, int sample)
{
    return samples == 1 ? x / 4 * PT_STRIP_SLOTS + y * 4 + x % 4 : x * PT_STRIP_SLOTS + y * 4 + sample;
}

static inline int pt_location_of_slot(int samples, int slot)
{
    const int strip = slot / PT_STRIP_SLOTS;
    const int row = slot % PT_STRIP_SLOTS / 4 * PT_TILE_SIZE;
    return samples == 1 ? row + strip * 4 + slot % 4 + (1 << PT_SAMPLE_MASK_SHIFT)
                        : row + strip + (1 << (PT_SAMPLE_MASK_SHIFT + slot % 4));
}

typedef struct pt_coverage_kernel {
    void (*clear)(pt_coverage *coverage);

    /* Both functions draw, or with `hits` only report where they would draw. The entries are not clipped, and
     * go in order. */
    void (*draw_entries)(pt_coverage *coverage, const pt_bin_entry *entries, int count,
                         const pt_screen_vertex *corners, pt_sample_hits *hits);
    void (*draw_screen_triangle)(pt_coverage *coverage, const pt_screen_triangle *piece, int triangle,
                                 pt_sample_hits *hits);

    /* Lists the fragments that fill their pixel, and the fragments that do not. */
    void (*collect)(const pt_coverage *coverage, pt_fragments *whole, pt_fragments *partial);
} pt_coverage_kernel;

PT_KERNEL_DECLARE(pt_coverage_kernel, pt_coverage_kernel);

#endif
