#include "image/indexed.h"

#include <stdlib.h>
#include <string.h>

#include "image/nearest_colour.h"
#include "image/packed_colour.h"
#include "image/tile_span.h"

enum { CACHE_BITS = 16 };

/* A miss is a pixel with a channel that is more than MISS_DISTANCE off. */
enum { MISS_DISTANCE = 20, MISS_GRID_STEP = 4, MIN_MISSES = 8 };

struct pt_palette_mapper {
    pt_nearest_colour *nearest;
    uint8_t transparent;

    /* A direct-mapped cache. */
    uint32_t colours[1 << CACHE_BITS]; /* packed */
    uint8_t indices[1 << CACHE_BITS];
};

void pt_indexed_picture_release(pt_indexed_picture *indexed)
{
    free(indexed->indices);
    free(indexed->tile_used);
    *indexed = (pt_indexed_picture){0};
}

pt_palette_mapper *pt_palette_mapper_create(const pt_palette *palette)
{
    pt_palette_mapper *mapper = malloc(sizeof *mapper);
    pt_nearest_colour *nearest = pt_nearest_colour_create();
    if (!mapper || !nearest) {
        free(mapper);
        pt_nearest_colour_destroy(nearest);
        return NULL;
    }
    mapper->nearest = nearest;
    pt_palette_mapper_set_palette(mapper, palette);
    return mapper;
}

void pt_palette_mapper_destroy(pt_palette_mapper *mapper)
{
    if (mapper) {
        pt_nearest_colour_destroy(mapper->nearest);
        free(mapper);
    }
}

void pt_palette_mapper_set_palette(pt_palette_mapper *mapper, const pt_palette *palette)
{
    pt_nearest_colour_set_palette(mapper->nearest, palette);
    mapper->transparent = (uint8_t)(palette->count % PT_PALETTE_MAX);

    /* Every slot says that zero is transparent, which is true, so none needs a mark for "empty". */
    memset(mapper->colours, 0, sizeof mapper->colours);
    memset(mapper->indices, mapper->transparent, sizeof mapper->indices);
}

__attribute__((noinline)) static void add_to_cache(pt_palette_mapper *mapper, uint32_t packed)
{
    const bool visible = pt_rgba_is_visible(pt_rgba_unpack(packed));
    const uint32_t slot = pt_packed_hash(packed, CACHE_BITS);
    mapper->colours[slot] = packed;
    mapper->indices[slot] =
        visible ? (uint8_t)pt_nearest_colour_find(mapper->nearest, packed) : mapper->transparent;
}

static inline uint8_t map_pixel(pt_palette_mapper *mapper, const pt_rgba *pixel)
{
    const uint32_t packed = pt_rgba_pack(pixel);
    const uint32_t slot = pt_packed_hash(packed, CACHE_BITS);
    if (__builtin_expect(mapper->colours[slot] != packed, 0)) {
        add_to_cache(mapper, packed);
    }
    return mapper->indices[slot];
}

static void map_pixels(pt_palette_mapper *mapper, const pt_rgba *pixels, int count, uint8_t *indices)
{
#pragma GCC unroll 4
    for (int x = 0; x < count; x++) {
        indices[x] = map_pixel(mapper, pixels + x);
    }
}

static bool match_size(pt_indexed_picture *indexed, const pt_picture *picture)
{
    if (indexed->width == picture->width && indexed->height == picture->height) {
        return true;
    }
    uint8_t *indices = malloc((size_t)picture->width * (size_t)picture->height);
    uint8_t *tile_used = malloc((size_t)picture->tile_columns * (size_t)picture->tile_rows);
    if (!indices || !tile_used) {
        free(indices);
        free(tile_used);
        return false;
    }
    pt_indexed_picture_release(indexed);
    indexed->width = picture->width;
    indexed->height = picture->height;
    indexed->indices = indices;
    indexed->tile_columns = picture->tile_columns;
    indexed->tile_rows = picture->tile_rows;
    indexed->tile_used = tile_used;
    return true;
}

pt_status pt_palette_mapper_map(pt_palette_mapper *mapper, const pt_picture *picture,
                                pt_indexed_picture *indexed, pt_error *error)
{
    if (!match_size(indexed, picture)) {
        return pt_fail_memory(error);
    }
    memcpy(indexed->tile_used, picture->tile_used,
           (size_t)picture->tile_columns * (size_t)picture->tile_rows);
    indexed->background = map_pixel(mapper, &picture->background);
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *used = picture->tile_used + y / PT_TILE_SIZE * picture->tile_columns;
        const pt_rgba *pixels = picture->pixels + y * picture->width;
        uint8_t *indices = indexed->indices + y * picture->width;
        memset(indices, indexed->background, (size_t)picture->width);
        for (pt_tile_span span = {0}; pt_tile_span_next(&span, used, picture->width);) {
            map_pixels(mapper, pixels + span.left, span.right - span.left, indices + span.left);
        }
    }
    return PT_OK;
}

static bool is_miss(pt_rgba wanted, pt_rgba got)
{
    return abs(wanted.r - got.r) > MISS_DISTANCE || abs(wanted.g - got.g) > MISS_DISTANCE ||
           abs(wanted.b - got.b) > MISS_DISTANCE;
}

float pt_palette_miss_fraction(const pt_palette *palette, const pt_picture *picture,
                               const pt_indexed_picture *indexed)
{
    int count = 0;
    int misses = 0;
    for (int y = 0; y < picture->height; y += MISS_GRID_STEP) {
        const uint8_t *used = picture->tile_used + y / PT_TILE_SIZE * picture->tile_columns;
        const pt_rgba *pixels = picture->pixels + y * picture->width;
        const uint8_t *indices = indexed->indices + y * picture->width;
        for (pt_tile_span span = {0}; pt_tile_span_next(&span, used, picture->width);) {
            for (int x = span.left; x < span.right; x += MISS_GRID_STEP) {
                if (pt_rgba_is_visible(pixels[x]) && !pt_rgba_equal(pixels[x], picture->background)) {
                    count++;
                    misses += is_miss(pixels[x], palette->colours[indices[x]]);
                }
            }
        }
    }
    return misses < MIN_MISSES ? 0 : (float)misses / (float)count;
}
