#include "raster/texture.h"

#include <math.h>

#include "base/block.h"
#include "raster/quad.h"
#include "raster/texels.h"

typedef int32_t quad_ints __attribute__((vector_size(4 * sizeof(int32_t))));

typedef struct level {
    int width, height;
    int32_t *texels;
    uint8_t *alphas; /* or NULL */
} level;

/* The texels of one side that lie under a texel of the next level. */
typedef struct taps {
    int count;
    float weights[3];
} taps;

/* What a clear texel's colour counts for, beside an alpha of 1..255: it decides only where all are clear. */
static const float clear_weight = 1.0F / 64;

static level level_of(pt_texture *texture, int index)
{
    uint8_t *alphas = (uint8_t *)(texture->texels + texture->texel_count);
    const int start = texture->level_starts[index];
    return (level){pt_level_side(texture->width, index), pt_level_side(texture->height, index),
                   texture->texels + start, texture->has_alpha ? alphas + start : NULL};
}

static bool has_alpha(const pt_picture *picture)
{
    const pt_rgba *pixel = picture->pixels;
    for (int y = 0; y < picture->height; y++) {
        uint8_t common = 255;
        for (int x = 0; x < picture->width; x++) {
            common &= pixel++->a;
        }
        if (common != 255) {
            return true;
        }
    }
    return false;
}

static void convert(const pt_picture *srgb, level to)
{
    int32_t roots[256];
    for (int i = 0; i < 256; i++) {
        roots[i] = (int32_t)rintf(sqrtf(pt_srgb_to_linear((float)i / 255)) * PT_TEXEL_MAX);
    }
    const pt_rgba *pixels = srgb->pixels;
    const int count = to.width * to.height;
    for (int i = 0; i < count; i++) {
        to.texels[i] = roots[pixels[i].r] | roots[pixels[i].g] << PT_TEXEL_BITS |
                       roots[pixels[i].b] << 2 * PT_TEXEL_BITS;
    }
    for (int i = 0; to.alphas && i < count; i++) {
        to.alphas[i] = pixels[i].a;
    }
}

/* The squared channels, and 1 to count weights with. */
static inline pt_quad decode(int32_t texel)
{
    const quad_ints masks = {PT_TEXEL_MAX, PT_TEXEL_MAX << PT_TEXEL_BITS, PT_TEXEL_MAX << 2 * PT_TEXEL_BITS};
    const pt_quad shifts = {1, 1.0F / (1 << PT_TEXEL_BITS), 1.0F / (1 << 2 * PT_TEXEL_BITS)};
    const pt_quad roots = __builtin_convertvector(texel & masks, pt_quad) * shifts;
    return roots * roots + (pt_quad){0, 0, 0, 1};
}

static inline int32_t encode(pt_quad squares)
{
    const pt_quad roots = {sqrtf(squares[0]), sqrtf(squares[1]), sqrtf(squares[2])};
    const quad_ints rounded = __builtin_convertvector(roots + 0.5F, quad_ints);
    return rounded[0] | rounded[1] << PT_TEXEL_BITS | rounded[2] << 2 * PT_TEXEL_BITS;
}

/* A box filter. On an odd side, each box covers a little more than two texels. */
static inline taps taps_under(int index, int side)
{
    if (side % 2 == 0) {
        return (taps){2, {0.5F, 0.5F}};
    }
    if (side == 1) {
        return (taps){1, {1}};
    }
    const int half = side / 2;
    const float share = 1 / (float)side;
    return (taps){3, {(float)(half - index) * share, (float)half * share, (float)(index + 1) * share}};
}

/* Colours are weighted by alpha, so that what hides in clear texels does not tint the edge of a cut-out. */
static void shrink_row(level from, level to, int y)
{
    const taps rows = taps_under(y, from.height);
    for (int x = 0; x < to.width; x++) {
        const taps columns = taps_under(x, from.width);
        pt_quad sum = {0};
        for (int row = 0; row < rows.count; row++) {
            for (int column = 0; column < columns.count; column++) {
                const int at = (2 * y + row) * from.width + 2 * x + column;
                const float alpha = from.alphas ? (float)from.alphas[at] + clear_weight : 1;
                sum += decode(from.texels[at]) * (rows.weights[row] * columns.weights[column] * alpha);
            }
        }
        to.texels[y * to.width + x] = encode(sum / sum[3]);
        if (to.alphas) {
            to.alphas[y * to.width + x] = (uint8_t)(sum[3] + (0.5F - clear_weight));
        }
    }
}

/* The usual case, at a third of the cost. */
static void shrink_even_opaque_row(level from, level to, int y)
{
    const int32_t *upper = from.texels + 2 * y * from.width;
    const int32_t *lower = upper + from.width;
    for (int x = 0; x < to.width; x++) {
        const pt_quad left = decode(upper[2 * x]) + decode(lower[2 * x]);
        const pt_quad right = decode(upper[2 * x + 1]) + decode(lower[2 * x + 1]);
        to.texels[y * to.width + x] = encode((left + right) * 0.25F);
    }
}

static void shrink(level from, level to)
{
    const bool even_opaque = from.width % 2 == 0 && from.height % 2 == 0 && !from.alphas;
    for (int y = 0; y < to.height; y++) {
        if (even_opaque) {
            shrink_even_opaque_row(from, to, y);
        } else {
            shrink_row(from, to, y);
        }
    }
}

const pt_texture *pt_texture_create(const pt_picture *srgb)
{
    pt_texture layout = {.width = srgb->width, .height = srgb->height, .has_alpha = has_alpha(srgb)};
    for (int index = 0; pt_max(srgb->width, srgb->height) >> index > 0; index++) {
        layout.last_level = index;
        layout.level_starts[index] = layout.texel_count;
        layout.texel_count += pt_level_side(srgb->width, index) * pt_level_side(srgb->height, index);
    }
    const int texel_bytes = layout.has_alpha ? 5 : 4;
    pt_texture *texture =
        pt_block_create(&pt_bytes_type, (int)sizeof layout + layout.texel_count * texel_bytes);
    if (!texture) {
        return NULL;
    }
    *texture = layout;
    convert(srgb, level_of(texture, 0));
    for (int index = 1; index <= layout.last_level; index++) {
        shrink(level_of(texture, index - 1), level_of(texture, index));
    }
    return texture;
}
