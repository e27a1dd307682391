#include "raster/texture.h"

#include <math.h>

#include "base/arena.h"
#include "base/block.h"
#include "base/memory_hints.h"
#include "base/simd128.h"
#include "raster/texture_layout.h"

/* The picture's rows that are converted to strips together, so that reads and writes both use whole cache
 * lines. */
enum { BAND_ROWS = 16 };

/* A level that is left out passes through a ring of rows: a band, and two rows that may be left from the
 * previous band. */
enum { RING_ROWS = 2 * BAND_ROWS };

typedef struct mip_level {
    int width, height;
    int stored_rows; /* the height, or RING_ROWS */
    int row_mask;
    int32_t *texels;
    uint8_t *alphas; /* or NULL */
} mip_level;

/* The texels of one side that lie under a texel of the next level. */
typedef struct box_taps {
    int count;
    float weights[3];
} box_taps;

/* What a clear texel's colour counts for, beside an alpha of 1..255: it decides only where all are clear. */
static const float clear_weight = 1.0F / 64;

static inline int index_of(mip_level in, int x, int y)
{
    return pt_texel_index(x, y & in.row_mask, in.stored_rows);
}

static int texel_count_of(int width, int rows)
{
    return pt_texel_index(4 * pt_divide_up(width, 4), 0, rows);
}

static inline void convert_pixels(const int32_t roots[256], const pt_rgba *pixels, int count, mip_level to,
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

static void tabulate_roots(pt_texture_content content, int32_t roots[256])
{
    for (int i = 0; i < 256; i++) {
        const float factor = (float)i / 255;
        roots[i] = (int32_t)rintf(sqrtf(content == PT_TEXTURE_COLOUR ? pt_srgb_to_linear(factor) : factor) *
                                  PT_TEXEL_MAX);
    }
}

/* The band holds the rows from `top` up to `end`. */
static void convert_band(const int32_t roots[256], const pt_rgba *band, int top, int end, mip_level to)
{
    const int whole = to.width / 4 * 4;
    for (int x = 0; x < whole; x += 4) {
        for (int y = top; y < end; y++) {
            convert_pixels(roots, band + (y - top) * to.width + x, 4, to, index_of(to, x, y));
        }
    }
    for (int y = top; y < end; y++) {
        convert_pixels(roots, band + (y - top) * to.width + whole, to.width - whole, to,
                       index_of(to, whole, y));
    }
}

/* The squared channels, and 1 to count weights with. */
static inline pt_float4 decode(int32_t texel)
{
    const pt_int4 masks = {PT_TEXEL_MAX, PT_TEXEL_MAX << PT_TEXEL_BITS, PT_TEXEL_MAX << 2 * PT_TEXEL_BITS};
    const pt_float4 shifts = {1, 1.0F / (1 << PT_TEXEL_BITS), 1.0F / (1 << 2 * PT_TEXEL_BITS)};
    const pt_float4 roots = __builtin_convertvector(texel & masks, pt_float4) * shifts;
    return roots * roots + (pt_float4){0, 0, 0, 1};
}

static inline pt_int4 rounded_roots(pt_float4 squares)
{
    return __builtin_convertvector(pt_float4_sqrt(squares) + 0.5F, pt_int4);
}

static inline int32_t encode(pt_float4 squares)
{
    const pt_int4 roots = rounded_roots(squares);
    return roots[0] | roots[1] << PT_TEXEL_BITS | roots[2] << 2 * PT_TEXEL_BITS;
}

static inline uint8_t alpha_of(float mean_weight)
{
    return (uint8_t)(mean_weight + (0.5F - clear_weight));
}

/* A box filter. On an odd side, each box covers a little more than two texels. */
static inline box_taps taps_under(int index, int side)
{
    if (side % 2 == 0) {
        return (box_taps){2, {0.5F, 0.5F}};
    }
    if (side == 1) {
        return (box_taps){1, {1}};
    }
    const int half = side / 2;
    const float factor = 1 / (float)side;
    return (box_taps){3, {(float)(half - index) * factor, (float)half * factor, (float)(index + 1) * factor}};
}

/* Colours are weighted by alpha, so that what hides in clear texels does not tint the edge of a cut-out. */
static void shrink_column(mip_level from, mip_level to, int x, int top, int end)
{
    const box_taps columns = taps_under(x, from.width);
    for (int y = top; y < end; y++) {
        const box_taps rows = taps_under(y, from.height);
        pt_float4 sum = {0};
        for (int column = 0; column < columns.count; column++) {
            for (int row = 0; row < rows.count; row++) {
                const int at = index_of(from, 2 * x + column, 2 * y + row);
                const float alpha = from.alphas ? (float)from.alphas[at] + clear_weight : 1;
                sum += decode(from.texels[at]) * (rows.weights[row] * columns.weights[column] * alpha);
            }
        }
        const int at = index_of(to, x, y);
        to.texels[at] = encode(sum / sum[3]);
        if (to.alphas) {
            to.alphas[at] = alpha_of(sum[3]);
        }
    }
}

/* Four texels side by side. */
typedef struct weighted_row {
    pt_int4 texels;
    pt_float4 weights;
} weighted_row;

static inline weighted_row row_at(mip_level from, int at)
{
    weighted_row row = {(pt_int4)pt_float4_load(from.texels + at), {1, 1, 1, 1}};
    if (from.alphas) {
        const uint8_t *alphas = from.alphas + at;
        row.weights =
            __builtin_convertvector((pt_int4){alphas[0], alphas[1], alphas[2], alphas[3]}, pt_float4) +
            clear_weight;
    }
    return row;
}

static inline pt_float4 channel_of(weighted_row row, int shift)
{
    const pt_float4 roots = __builtin_convertvector(row.texels >> shift & PT_TEXEL_MAX, pt_float4);
    return roots * roots * row.weights;
}

static inline pt_float4 add_pairs(pt_float4 left, pt_float4 right)
{
    return (pt_float4){left[0], left[2], right[0], right[2]} +
           (pt_float4){left[1], left[3], right[1], right[3]};
}

/* The usual case, four texels at once: exactly two source strips under one strip. */
static void shrink_strip(mip_level from, mip_level to, int x, int top, int end)
{
    for (int y = top; y < end; y++) {
        const int left = index_of(from, 2 * x, 2 * y);
        const int right = index_of(from, 2 * x + 4, 2 * y);
        const int at = index_of(to, x, y);
        const weighted_row rows[4] = {row_at(from, left), row_at(from, left + 4), row_at(from, right),
                                      row_at(from, right + 4)};
        const pt_float4 weights =
            add_pairs(rows[0].weights + rows[1].weights, rows[2].weights + rows[3].weights);
        const pt_float4 inverse = 1 / weights;
        pt_int4 texels = {0};
#pragma GCC unroll 3
        for (int shift = 0; shift < 3 * PT_TEXEL_BITS; shift += PT_TEXEL_BITS) {
            const pt_float4 sums = add_pairs(channel_of(rows[0], shift) + channel_of(rows[1], shift),
                                             channel_of(rows[2], shift) + channel_of(rows[3], shift));
            texels |= rounded_roots(sums * inverse) << shift;
        }
        memcpy(to.texels + at, &texels, sizeof texels);
        for (int i = 0; to.alphas && i < 4; i++) {
            to.alphas[at + i] = alpha_of(weights[i] * 0.25F);
        }
    }
}

/* Makes the rows from `top` up to `end`. */
static void shrink(mip_level from, mip_level to, int top, int end)
{
    const bool regular = from.width % 2 == 0 && from.height % 2 == 0;
    int x = 0;
    for (; regular && x + 4 <= to.width; x += 4) {
        shrink_strip(from, to, x, top, end);
    }
    for (; x < to.width; x++) {
        shrink_column(from, to, x, top, end);
    }
}

int pt_texture_last_level(int width, int height)
{
    int last = 0;
    while (pt_max(width, height) >> last > 1) {
        last++;
    }
    return last;
}

static pt_texture layout_of(int width, int height, bool has_alpha, int finest_level)
{
    pt_texture layout = {.width = width,
                         .height = height,
                         .finest_level = finest_level,
                         .last_level = pt_texture_last_level(width, height),
                         .has_alpha = has_alpha};
    for (int index = finest_level; index <= layout.last_level; index++) {
        layout.level_starts[index] = layout.texel_count;
        layout.texel_count += texel_count_of(pt_level_side(width, index), pt_level_side(height, index));
    }
    return layout;
}

size_t pt_texture_size(int width, int height, bool has_alpha, int finest_level)
{
    const pt_texture layout = layout_of(width, height, has_alpha, finest_level);
    return sizeof layout + (size_t)layout.texel_count * (has_alpha ? 5 : 4);
}

/* The levels that are left out get rings in the arena. False if memory runs out. */
static bool find_levels(pt_texture *texture, mip_level *levels, pt_arena *arena)
{
    for (int index = 0; index <= texture->last_level; index++) {
        mip_level *current = &levels[index];
        *current = (mip_level){pt_level_side(texture->width, index), pt_level_side(texture->height, index),
                               .stored_rows = RING_ROWS, .row_mask = RING_ROWS - 1};
        int count = texel_count_of(current->width, RING_ROWS);
        int32_t *texels = texture->texels;
        if (index >= texture->finest_level) {
            current->stored_rows = current->height;
            current->row_mask = ~0;
            count = texture->texel_count;
        } else {
            texels = pt_arena_allocate(arena, count, sizeof *texels + 1);
        }
        if (!texels) {
            return false;
        }
        current->texels = texels + texture->level_starts[index];
        current->alphas =
            texture->has_alpha ? (uint8_t *)(texels + count) + texture->level_starts[index] : NULL;
    }
    return true;
}

/* How many rows of the next level can be made from the first `rows` rows of `from`. */
static int rows_in_next_level(mip_level from, int rows)
{
    return rows == from.height ? pt_max(rows / 2, 1) : pt_max(rows - from.height % 2, 0) / 2;
}

static bool fill_finest_level(const pt_row_stream *rows, pt_texture_content content, const mip_level *levels,
                              int finest_level, pt_rgba *band)
{
    int32_t roots[256];
    tabulate_roots(content, roots);
    for (int band_top = 0; band_top < rows->height; band_top += BAND_ROWS) {
        int top = band_top;
        int end = pt_min(top + BAND_ROWS, rows->height);
        for (int y = top; y < end; y++) {
            const pt_rgba *row = rows->next(rows->context);
            if (!row) {
                return false;
            }
            memcpy(band + (y - top) * rows->width, row, (size_t)rows->width * sizeof *row);
        }
        convert_band(roots, band, top, end, levels[0]);
        for (int index = 0; index < finest_level && top < end; index++) {
            top = rows_in_next_level(levels[index], top);
            end = rows_in_next_level(levels[index], end);
            shrink(levels[index], levels[index + 1], top, end);
        }
    }
    return true;
}

const pt_texture *pt_texture_create(const pt_row_stream *rows, pt_texture_content content, bool has_alpha,
                                    int finest_level)
{
    const size_t size = pt_texture_size(rows->width, rows->height, has_alpha, finest_level);
    pt_texture *texture = pt_block_create(&pt_bytes_type, (int)size);
    if (!texture) {
        return NULL;
    }
    pt_memory_prefault(texture, size);
    *texture = layout_of(rows->width, rows->height, has_alpha, finest_level);
    pt_arena scratch = {0};
    mip_level levels[PT_MAX_LEVELS] = {0};
    pt_rgba *band = pt_arena_allocate(&scratch, BAND_ROWS * rows->width, sizeof *band);
    const bool good = band && find_levels(texture, levels, &scratch) &&
                      fill_finest_level(rows, content, levels, finest_level, band);
    pt_arena_release(&scratch);
    if (!good) {
        pt_block_release(texture);
        return NULL;
    }
    for (int index = finest_level + 1; index <= texture->last_level; index++) {
        shrink(levels[index - 1], levels[index], 0, levels[index].height);
    }
    return texture;
}

int pt_texture_finest_level(const pt_texture *texture)
{
    return texture->finest_level;
}

pt_vec3 pt_texture_mean(const pt_texture *texture)
{
    const pt_float4 mean =
        decode(texture->texels[texture->level_starts[texture->last_level]]) * PT_TEXEL_SCALE;
    return (pt_vec3){mean[0], mean[1], mean[2]};
}
