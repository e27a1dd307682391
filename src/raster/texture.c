#include "raster/texture.h"

#include <math.h>

#include "base/block.h"
#include "base/pages.h"
#include "base/vector128.h"
#include "raster/texels.h"

/* The picture's rows that are turned into strips together, so that reads and writes both use whole cache
 * lines. */
enum { BAND_ROWS = 16 };

/* Alphas that differ from 0 and 255 by no more than lossy compression leaves. */
enum { NEARLY_CLEAR = 12, NEARLY_OPAQUE = 243 };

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

static inline void convert_pixels(const int32_t roots[256], const pt_rgba *pixels, int count, level to,
                                  int at)
{
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        to.texels[at + i] = roots[pixels[i].r] | roots[pixels[i].g] << PT_TEXEL_BITS |
                            roots[pixels[i].b] << 2 * PT_TEXEL_BITS;
    }
    if (to.alphas) {
#pragma GCC unroll 4
        for (int i = 0; i < count; i++) {
            to.alphas[at + i] = pixels[i].a;
        }
    }
}

static void convert(const pt_picture *picture, pt_content content, level to)
{
    int32_t roots[256];
    for (int i = 0; i < 256; i++) {
        const float share = (float)i / 255;
        roots[i] =
            (int32_t)rintf(sqrtf(content == PT_COLOURS ? pt_srgb_to_linear(share) : share) * PT_TEXEL_MAX);
    }
    const int whole = to.width / 4 * 4;
    for (int top = 0; top < to.height; top += BAND_ROWS) {
        const int end = pt_min(top + BAND_ROWS, to.height);
        for (int x = 0; x < whole; x += 4) {
            for (int y = top; y < end; y++) {
                convert_pixels(roots, picture->pixels + y * to.width + x, 4, to,
                               pt_texel_index(x, y, to.height));
            }
        }
    }
    for (int y = 0; y < to.height; y++) {
        convert_pixels(roots, picture->pixels + y * to.width + whole, to.width - whole, to,
                       pt_texel_index(whole, y, to.height));
    }
}

/* The squared channels, and 1 to count weights with. */
static inline pt_quad decode(int32_t texel)
{
    const pt_quad_ints masks = {PT_TEXEL_MAX, PT_TEXEL_MAX << PT_TEXEL_BITS,
                                PT_TEXEL_MAX << 2 * PT_TEXEL_BITS};
    const pt_quad shifts = {1, 1.0F / (1 << PT_TEXEL_BITS), 1.0F / (1 << 2 * PT_TEXEL_BITS)};
    const pt_quad roots = __builtin_convertvector(texel & masks, pt_quad) * shifts;
    return roots * roots + (pt_quad){0, 0, 0, 1};
}

static inline pt_quad_ints rounded_roots(pt_quad squares)
{
    return __builtin_convertvector(pt_quad_sqrt(squares) + 0.5F, pt_quad_ints);
}

static inline int32_t encode(pt_quad squares)
{
    const pt_quad_ints roots = rounded_roots(squares);
    return roots[0] | roots[1] << PT_TEXEL_BITS | roots[2] << 2 * PT_TEXEL_BITS;
}

static inline uint8_t alpha_of(float mean_weight)
{
    return (uint8_t)(mean_weight + (0.5F - clear_weight));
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
static void shrink_column(level from, level to, int x)
{
    const taps columns = taps_under(x, from.width);
    for (int y = 0; y < to.height; y++) {
        const taps rows = taps_under(y, from.height);
        pt_quad sum = {0};
        for (int column = 0; column < columns.count; column++) {
            for (int row = 0; row < rows.count; row++) {
                const int at = pt_texel_index(2 * x + column, 2 * y + row, from.height);
                const float alpha = from.alphas ? (float)from.alphas[at] + clear_weight : 1;
                sum += decode(from.texels[at]) * (rows.weights[row] * columns.weights[column] * alpha);
            }
        }
        const int at = pt_texel_index(x, y, to.height);
        to.texels[at] = encode(sum / sum[3]);
        if (to.alphas) {
            to.alphas[at] = alpha_of(sum[3]);
        }
    }
}

/* Four texels side by side. */
typedef struct weighted_row {
    pt_quad_ints texels;
    pt_quad weights;
} weighted_row;

static inline weighted_row row_at(level from, int at)
{
    weighted_row row = {(pt_quad_ints)pt_quad_load(from.texels + at), {1, 1, 1, 1}};
    if (from.alphas) {
        const uint8_t *alphas = from.alphas + at;
        row.weights =
            __builtin_convertvector((pt_quad_ints){alphas[0], alphas[1], alphas[2], alphas[3]}, pt_quad) +
            clear_weight;
    }
    return row;
}

static inline pt_quad channel_of(weighted_row row, int shift)
{
    const pt_quad roots = __builtin_convertvector(row.texels >> shift & PT_TEXEL_MAX, pt_quad);
    return roots * roots * row.weights;
}

static inline pt_quad add_pairs(pt_quad left, pt_quad right)
{
    return (pt_quad){left[0], left[2], right[0], right[2]} + (pt_quad){left[1], left[3], right[1], right[3]};
}

/* The usual case, four texels at once: exactly two strips under one. */
static void shrink_strip(level from, level to, int x)
{
    for (int y = 0; y < to.height; y++) {
        const int left = pt_texel_index(2 * x, 2 * y, from.height);
        const int right = pt_texel_index(2 * x + 4, 2 * y, from.height);
        const int at = pt_texel_index(x, y, to.height);
        const weighted_row rows[4] = {row_at(from, left), row_at(from, left + 4), row_at(from, right),
                                      row_at(from, right + 4)};
        const pt_quad weights =
            add_pairs(rows[0].weights + rows[1].weights, rows[2].weights + rows[3].weights);
        const pt_quad inverse = 1 / weights;
        pt_quad_ints texels = {0};
#pragma GCC unroll 3
        for (int shift = 0; shift < 3 * PT_TEXEL_BITS; shift += PT_TEXEL_BITS) {
            const pt_quad sums = add_pairs(channel_of(rows[0], shift) + channel_of(rows[1], shift),
                                           channel_of(rows[2], shift) + channel_of(rows[3], shift));
            texels |= rounded_roots(sums * inverse) << shift;
        }
        memcpy(to.texels + at, &texels, sizeof texels);
        for (int i = 0; to.alphas && i < 4; i++) {
            to.alphas[at + i] = alpha_of(weights[i] * 0.25F);
        }
    }
}

static void shrink(level from, level to)
{
    const bool regular = from.width % 2 == 0 && from.height % 2 == 0;
    int x = 0;
    for (; regular && x + 4 <= to.width; x += 4) {
        shrink_strip(from, to, x);
    }
    for (; x < to.width; x++) {
        shrink_column(from, to, x);
    }
}

const pt_texture *pt_texture_create(const pt_picture *picture, pt_content content)
{
    pt_texture layout = {.width = picture->width,
                         .height = picture->height,
                         .has_alpha = content == PT_COLOURS && !pt_picture_is_opaque(picture)};
    for (int index = 0; pt_max(picture->width, picture->height) >> index > 0; index++) {
        layout.last_level = index;
        layout.level_starts[index] = layout.texel_count;
        const int strips = pt_divide_up(pt_level_side(picture->width, index), 4);
        layout.texel_count += pt_texel_index(4 * strips, 0, pt_level_side(picture->height, index));
    }
    const int texel_bytes = layout.has_alpha ? 5 : 4;
    pt_texture *texture =
        pt_block_create(&pt_bytes_type, (int)sizeof layout + layout.texel_count * texel_bytes);
    if (!texture) {
        return NULL;
    }
    pt_pages_prepare(texture, (size_t)pt_count(texture));
    *texture = layout;
    convert(picture, content, level_of(texture, 0));
    for (int index = 1; index <= layout.last_level; index++) {
        shrink(level_of(texture, index - 1), level_of(texture, index));
    }
    return texture;
}

bool pt_texture_has_alpha(const pt_texture *texture)
{
    return texture->has_alpha;
}

pt_vec3 pt_texture_mean(const pt_texture *texture)
{
    const pt_quad mean = decode(texture->texels[texture->level_starts[texture->last_level]]) * PT_TEXEL_SCALE;
    return (pt_vec3){mean[0], mean[1], mean[2]};
}

static bool is_partly_clear(const pt_texture *texture, int x, int y)
{
    const int column = pt_min(pt_max(x, 0), texture->width - 1);
    const int row = pt_min(pt_max(y, 0), texture->height - 1);
    const uint8_t alpha = pt_texture_alphas(texture)[pt_texel_index(column, row, texture->height)];
    return alpha > NEARLY_CLEAR && alpha < NEARLY_OPAQUE;
}

/* A smoothed edge is a texel or two wide, so it has a clear or an opaque texel near by. */
static bool is_in_translucent_area(const pt_texture *texture, int x, int y)
{
    return is_partly_clear(texture, x, y) && is_partly_clear(texture, x - 2, y) &&
           is_partly_clear(texture, x + 2, y) && is_partly_clear(texture, x, y - 2) &&
           is_partly_clear(texture, x, y + 2);
}

bool pt_texture_is_translucent(const pt_texture *texture)
{
    int visible = 0;
    int translucent = 0;
    for (int x = 0; texture->has_alpha && x < texture->width; x++) {
        for (int y = 0; y < texture->height; y++) {
            visible += pt_texture_alphas(texture)[pt_texel_index(x, y, texture->height)] > NEARLY_CLEAR;
            translucent += is_in_translucent_area(texture, x, y);
        }
    }
    return translucent > visible / 200;
}
