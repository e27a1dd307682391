#include "raster/bins.h"

#include <stdlib.h>

bool pt_bins_prepare(pt_bins *bins, int columns, int rows)
{
    const int count = columns * rows;
    if (count > bins->tile_capacity) {
        pt_bins_release(bins);
        bins->tiles = calloc((size_t)count, sizeof *bins->tiles);
        if (!bins->tiles) {
            return false;
        }
        bins->tile_capacity = count;
    }
    bins->columns = columns;
    bins->failed = false;
    return true;
}

void pt_bins_release(pt_bins *bins)
{
    for (int i = 0; i < bins->tile_capacity; i++) {
        free(bins->tiles[i].opaque.entries);
        free(bins->tiles[i].special.entries);
    }
    free(bins->tiles);
    *bins = (pt_bins){0};
}

bool pt_bin_grow(pt_bin *bin)
{
    const int capacity = pt_max(2 * bin->capacity, 32);
    pt_bin_entry *entries = realloc(bin->entries, (size_t)capacity * sizeof *entries);
    if (!entries) {
        return false;
    }
    bin->entries = entries;
    bin->capacity = capacity;
    return true;
}

void pt_bins_add_clipped(pt_bins *bins, const pt_frame_setup *setup, const pt_prepared_draw *prepared,
                         int triangle)
{
    pt_screen_triangle pieces[PT_MAX_CLIPPED_TRIANGLES];
    const int count = pt_triangle_clip(setup, prepared, triangle, pieces);
    if (count == 0) {
        return;
    }
    pt_rect box = pieces[0].box;
    for (int i = 1; i < count; i++) {
        box = pt_rect_union(box, pieces[i].box);
    }
    for (int row = box.top / PT_TILE_SIZE; row <= box.bottom / PT_TILE_SIZE; row++) {
        for (int column = box.left / PT_TILE_SIZE; column <= box.right / PT_TILE_SIZE; column++) {
            pt_bins_add(bins, &bins->tiles[row * bins->columns + column].special,
                        (pt_bin_entry){{PT_CLIPPED}, triangle});
        }
    }
}
