/* The memory layout of a texture, for the code that samples it.
 *
 * A texel holds the square roots of linear red, green and blue in ten bits each, red lowest. That tells all
 * sRGB bytes apart, takes half the memory of 16-bit linear colour, and decodes with one multiplication.
 *
 * A level lies in upright strips four texels wide, so a cache line holds a square and serves a walk in any
 * direction. Spare rows under each strip keep neighbouring strips out of the same cache set. */
#ifndef PT_RASTER_TEXTURE_LAYOUT_H
#define PT_RASTER_TEXTURE_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/scalar.h"

enum { PT_TEXEL_BITS = 10, PT_TEXEL_MAX = 1023, PT_MAX_LEVELS = 16, PT_SPARE_ROWS = 4 };

/* From a squared channel to 0..1. */
#define PT_TEXEL_SCALE (1.0F / (PT_TEXEL_MAX * PT_TEXEL_MAX))

/* From filtered alpha bytes to 0..1, slightly high so that rounding never takes solid texels under a cutoff
 * of 1. */
#define PT_ALPHA_SCALE (1.000001F / 255)

struct pt_texture {
    int width, height; /* of level 0 */
    int finest_level;  /* finer levels are left out */
    int last_level;    /* which is 1x1 */
    int texel_count;
    bool has_alpha;
    int32_t level_starts[PT_MAX_LEVELS];
    int32_t texels[]; /* all levels; then, with has_alpha, as many bytes */
};

static inline int pt_level_side(int side, int level)
{
    return pt_max(side >> level, 1);
}

/* A texel's index from the start of a level of this height. */
static inline int pt_texel_index(int x, int y, int height)
{
    return ((x >> 2) * (height + PT_SPARE_ROWS) + y) * 4 + (x & 3);
}

static inline const uint8_t *pt_texture_alphas(const struct pt_texture *texture)
{
    return (const uint8_t *)(texture->texels + texture->texel_count);
}

#endif
