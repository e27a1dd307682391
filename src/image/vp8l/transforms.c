#include "image/vp8l/transforms.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

static const uint32_t OPAQUE_BLACK = 0xff000000U;
static const uint32_t RED_AND_BLUE = 0x00ff00ffU;

/* Each channel wraps around. */
static uint32_t add_pixels(uint32_t a, uint32_t b)
{
    return (((a & RED_AND_BLUE) + (b & RED_AND_BLUE)) & RED_AND_BLUE) |
           (((a & ~RED_AND_BLUE) + (b & ~RED_AND_BLUE)) & ~RED_AND_BLUE);
}

/* Each channel is rounded down. */
static uint32_t average(uint32_t a, uint32_t b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7fU);
}

static int channel(uint32_t pixel, int shift)
{
    return (int)(pixel >> shift & 0xff);
}

static int manhattan_distance(uint32_t a, uint32_t b)
{
    int sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        sum += abs(channel(a, shift) - channel(b, shift));
    }
    return sum;
}

/* start + (to - from) / divisor, clamped in each channel. */
static inline uint32_t extrapolate(uint32_t start, uint32_t from, uint32_t to, int divisor)
{
    uint32_t pixel = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const int value = channel(start, shift) + (channel(to, shift) - channel(from, shift)) / divisor;
        pixel |= (uint32_t)pt_min(pt_max(value, 0), 255) << shift;
    }
    return pixel;
}

/* `top` points to the pixel above. */
static inline uint32_t predict(uint32_t mode, uint32_t left, const uint32_t *top)
{
    switch (mode) {
    case 1:
        return left;
    case 2:
        return top[0];
    case 3:
        return top[1];
    case 4:
        return top[-1];
    case 5:
        return average(average(left, top[1]), top[0]);
    case 6:
        return average(left, top[-1]);
    case 7:
        return average(left, top[0]);
    case 8:
        return average(top[-1], top[0]);
    case 9:
        return average(top[0], top[1]);
    case 10:
        return average(average(left, top[-1]), average(top[0], top[1]));
    case 11:
        return manhattan_distance(top[0], top[-1]) < manhattan_distance(left, top[-1]) ? left : top[0];
    case 12:
        return extrapolate(left, top[-1], top[0], 1);
    case 13:
        return extrapolate(average(left, top[0]), top[-1], average(left, top[0]), 2);
    default:
        return OPAQUE_BLACK;
    }
}

/* The pixel to the upper right of a row's last pixel is the row's own first. */
static void undo_predictor(const pt_vp8l_transform *transform, int y, uint32_t *row)
{
    uint32_t *above = transform->above;
    row[0] = add_pixels(row[0], y == 0 ? OPAQUE_BLACK : above[0]);
    above[transform->width] = row[0];
    for (int x = 1; x < transform->width; x++) {
        const uint32_t mode = y == 0 ? 1 : pt_vp8l_tile_at(&transform->tiles, x, y) >> 8 & 15;
        row[x] = add_pixels(row[x], predict(mode, row[x - 1], above + x));
    }
    memcpy(above, row, (size_t)transform->width * sizeof *row);
}

/* The product of two signed bytes over 32, rounded down, as a byte. */
static uint32_t colour_delta(uint32_t factor, uint32_t colour)
{
    return (uint32_t)((int8_t)(factor & 0xff) * (int8_t)(colour & 0xff)) >> 5 & 0xff;
}

static void undo_cross_colour(const pt_vp8l_transform *transform, int y, uint32_t *row)
{
    for (int x = 0; x < transform->width; x++) {
        const uint32_t factors = pt_vp8l_tile_at(&transform->tiles, x, y);
        const uint32_t green = row[x] >> 8;
        const uint32_t red = ((row[x] >> 16) + colour_delta(factors, green)) & 0xff;
        const uint32_t blue =
            (row[x] + colour_delta(factors >> 8, green) + colour_delta(factors >> 16, red)) & 0xff;
        row[x] = (row[x] & ~RED_AND_BLUE) | red << 16 | blue;
    }
}

static void add_green(const pt_vp8l_transform *transform, uint32_t *row)
{
    for (int x = 0; x < transform->width; x++) {
        const uint32_t green = row[x] >> 8 & 0xff;
        row[x] = add_pixels(row[x], green << 16 | green);
    }
}

/* Goes from the right, since the row widens. The indices are in the green channel. */
static void look_up_palette(const pt_vp8l_transform *transform, uint32_t *row)
{
    const int index_bits = 8 >> transform->packing_bits;
    const int last_slot = (1 << transform->packing_bits) - 1;
    for (int x = transform->width - 1; x >= 0; x--) {
        const uint32_t packed = row[x >> transform->packing_bits] >> 8;
        row[x] = transform->palette[packed >> (x & last_slot) * index_bits & ((1U << index_bits) - 1)];
    }
}

void pt_vp8l_transform_undo(const pt_vp8l_transform *transform, int y, uint32_t *row)
{
    if (transform->kind == PT_VP8L_PREDICTOR) {
        undo_predictor(transform, y, row);
    } else if (transform->kind == PT_VP8L_CROSS_COLOUR) {
        undo_cross_colour(transform, y, row);
    } else if (transform->kind == PT_VP8L_SUBTRACT_GREEN) {
        add_green(transform, row);
    } else {
        look_up_palette(transform, row);
    }
}

/* Each colour is stored as its difference from the previous colour. */
static pt_status read_palette(pt_vp8l_transform *transform, pt_vp8l_bits *bits, pt_arena *arena,
                              pt_error *error)
{
    const int count = 1 + pt_vp8l_bits_read(bits, 8);
    transform->packing_bits = (count <= 16) + (count <= 4) + (count <= 2);
    transform->palette = pt_arena_allocate_zeroed(arena, 256, sizeof *transform->palette);
    if (!transform->palette) {
        return pt_fail_memory(error);
    }
    const pt_status status = pt_vp8l_read_subimage(transform->palette, bits, count, 1, error);
    for (int i = 1; i < count; i++) {
        transform->palette[i] = add_pixels(transform->palette[i], transform->palette[i - 1]);
    }
    return status;
}

pt_status pt_vp8l_transform_read(pt_vp8l_transform *transform, pt_vp8l_bits *bits, int *width, int height,
                                 pt_arena *arena, pt_error *error)
{
    transform->width = *width;
    if (transform->kind == PT_VP8L_SUBTRACT_GREEN) {
        return PT_OK;
    }
    if (transform->kind == PT_VP8L_PALETTE) {
        const pt_status status = read_palette(transform, bits, arena, error);
        *width = pt_divide_up(*width, 1 << transform->packing_bits);
        return status;
    }
    transform->above = pt_arena_allocate_zeroed(arena, *width + 1, sizeof *transform->above);
    return transform->above ? pt_vp8l_tiles_read(&transform->tiles, bits, *width, height, arena, error)
                            : pt_fail_memory(error);
}
