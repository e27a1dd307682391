#include "base/picture.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory_hints.h"
#include "base/scalar.h"
#include "base/simd128.h"

pt_status pt_picture_check_size(int width, int height, pt_error *error)
{
    if (width < 1 || height < 1 || width > PT_MAX_PICTURE_SIDE || height > PT_MAX_PICTURE_SIDE) {
        return pt_fail(error, PT_BAD_INPUT,
                       "a picture of %dx%d pixels is outside the limits of 1 to %d a side", width, height,
                       PT_MAX_PICTURE_SIDE);
    }
    return PT_OK;
}

/* Takes over the pixels, also on failure. */
static pt_status adopt_pixels(pt_picture *picture, int width, int height, pt_rgba *pixels, pt_error *error)
{
    pt_picture adopted = {
        .width = width,
        .height = height,
        .pixels = pixels,
        .tile_columns = pt_divide_up(width, PT_TILE_SIZE),
        .tile_rows = pt_divide_up(height, PT_TILE_SIZE),
    };
    adopted.tile_used = malloc((size_t)adopted.tile_columns * (size_t)adopted.tile_rows);
    if (!adopted.tile_used) {
        free(pixels);
        return pt_fail_memory(error);
    }
    pt_picture_mark_used(&adopted, 0, 0, width - 1, height - 1);
    pt_picture_release(picture);
    *picture = adopted;
    return PT_OK;
}

pt_status pt_picture_resize(pt_picture *picture, int width, int height, pt_error *error)
{
    if (pt_picture_check_size(width, height, error) != PT_OK) {
        return PT_BAD_INPUT;
    }
    if (picture->width == width && picture->height == height) {
        return PT_OK;
    }

    /* At the usual widths, a tile's rows are then whole cache lines, which threads do not share. */
    const size_t size = (size_t)width * (size_t)height * sizeof(pt_rgba);
    pt_rgba *pixels = aligned_alloc(PT_CACHE_LINE, pt_round_up_to_cache_line(size));
    if (!pixels) {
        return pt_fail_memory(error);
    }
    pt_memory_prefault(pixels, size);
    return adopt_pixels(picture, width, height, pixels, error);
}

void pt_picture_release(pt_picture *picture)
{
    free(picture->pixels);
    free(picture->tile_used);
    *picture = (pt_picture){0};
}

void pt_picture_clear(pt_picture *picture, pt_rgba background)
{
    const size_t width = (size_t)picture->width;
    for (size_t x = 0; x < width; x++) {
        picture->pixels[x] = background;
    }
    for (size_t y = 1; y < (size_t)picture->height; y++) {
        memcpy(picture->pixels + y * width, picture->pixels, width * sizeof(pt_rgba));
    }
    memset(picture->tile_used, 0, (size_t)picture->tile_columns * (size_t)picture->tile_rows);
    picture->background = background;
}

void pt_picture_mark_used(pt_picture *picture, int left, int top, int right, int bottom)
{
    const int last_column = pt_min(right, picture->width - 1) / PT_TILE_SIZE;
    const int last_row = pt_min(bottom, picture->height - 1) / PT_TILE_SIZE;
    for (int row = pt_max(top, 0) / PT_TILE_SIZE; row <= last_row; row++) {
        for (int column = pt_max(left, 0) / PT_TILE_SIZE; column <= last_column; column++) {
            picture->tile_used[row * picture->tile_columns + column] = 1;
        }
    }
}

bool pt_picture_is_opaque(const pt_picture *picture)
{
    enum { AT_ONCE = 4 };
    const int count = picture->width * picture->height;
    pt_int4 common = ~(pt_int4){0};
    for (int i = 0; i + AT_ONCE <= count; i += AT_ONCE) {
        pt_int4 next;
        memcpy(&next, picture->pixels + i, sizeof next);
        common &= next;
    }
    pt_rgba pixels[AT_ONCE];
    memcpy(pixels, &common, sizeof pixels);
    int alpha = pixels[0].a & pixels[1].a & pixels[2].a & pixels[3].a;
    for (int i = count / AT_ONCE * AT_ONCE; i < count; i++) {
        alpha &= picture->pixels[i].a;
    }
    return alpha == 255;
}
