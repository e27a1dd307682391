#include "image/opacity_merge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"
#include "image/decode.h"
#include "image/packed_rows.h"
#include "image/png.h"

/* A layer that repeats many times does not make the merged picture's side longer than this. */
enum { MAX_TILED_SIDE = 2048 };

/* Alphas that differ from 0 and 255 by no more than lossy compression leaves. */
enum { NEARLY_CLEAR = 12, NEARLY_OPAQUE = 243 };

/* A smoothed edge is a pixel or two wide, so it has a clear or an opaque pixel within this distance. */
enum { EDGE_WIDTH = 2, WINDOW_ROWS = 2 * EDGE_WIDTH + 1 };

/* A layer that is read by rows is decoded once for each time that it repeats down the merged picture. */
enum { MAX_STREAMED_REPEATS = 4 };

typedef enum layer_access {
    ACCESS_NONE,      /* the layer has no picture */
    ACCESS_MATCHING,  /* by rows, which match the merged picture's pixel for pixel */
    ACCESS_ROW_PAIRS, /* by rows, of which each merged row lies between two */
    ACCESS_PACKED,    /* by such pairs in any order, from a deflated copy */
    ACCESS_WHOLE,
} layer_access;

typedef struct open_layer {
    const pt_merge_layer *layer;
    pt_error *error;
    layer_access access;
    pt_row_reader reader;
    pt_packed_rows packed;
    pt_picture picture; /* the whole picture, or the pair of rows */
    int pair[2];        /* which rows the pair are; -1 for none */
} open_layer;

typedef struct opacity_merge {
    open_layer colour, opacity;
    pt_pixel_channel channel;
    int width, height, y;
    pt_picture row;
} opacity_merge;

/* The two pixels of one side that lie around a coordinate. */
typedef struct pixel_pair {
    int first, second;
    float fraction; /* of the way to the second */
} pixel_pair;

static pixel_pair pixel_pair_of(float coordinate, int side, bool clamps)
{
    const float inside = clamps ? coordinate : coordinate - floorf(coordinate);
    const float position = (inside > 0 ? pt_minf(inside, 1) : 0) * (float)side - 0.5F;
    const float below = floorf(position);
    const int first = (int)below;
    const int before_start = clamps ? 0 : side - 1;
    const int past_end = clamps ? side - 1 : 0;
    return (pixel_pair){first < 0 ? before_start : first, first + 1 < side ? first + 1 : past_end,
                        position - below};
}

static uint8_t mix_bytes(uint8_t a, uint8_t b, float fraction)
{
    return (uint8_t)((float)a + (float)(b - a) * fraction + 0.5F);
}

static pt_rgba mix(pt_rgba a, pt_rgba b, float fraction)
{
    return (pt_rgba){mix_bytes(a.r, b.r, fraction), mix_bytes(a.g, b.g, fraction),
                     mix_bytes(a.b, b.b, fraction), mix_bytes(a.a, b.a, fraction)};
}

static pixel_pair rows_around(const pt_merge_layer *layer, float u, float v)
{
    const float *row = layer->transform[1];
    return pixel_pair_of(row[0] * u + row[1] * v + row[2], layer->info.height, layer->clamps[1]);
}

static const pt_rgba *held_row(const open_layer *source, int y)
{
    const int index = source->access == ACCESS_WHOLE ? y : source->pair[1] == y;
    return source->picture.pixels + index * source->picture.width;
}

static pt_rgba sample_bilinear(const open_layer *source, float u, float v)
{
    const pt_merge_layer *layer = source->layer;
    const float(*rows)[3] = layer->transform;
    const pixel_pair x =
        pixel_pair_of(rows[0][0] * u + rows[0][1] * v + rows[0][2], layer->info.width, layer->clamps[0]);
    const pixel_pair y = rows_around(layer, u, v);
    const pt_rgba *upper = held_row(source, y.first);
    const pt_rgba *lower = held_row(source, y.second);
    return mix(mix(upper[x.first], upper[x.second], x.fraction),
               mix(lower[x.first], lower[x.second], x.fraction), y.fraction);
}

static bool matches_pixel_for_pixel(const pt_merge_layer *layer, const opacity_merge *merge)
{
    const float(*rows)[3] = layer->transform;
    return layer->info.width == merge->width && layer->info.height == merge->height && rows[0][0] == 1 &&
           rows[0][1] == 0 && rows[0][2] == 0 && rows[1][0] == 0 && rows[1][1] == 1 && rows[1][2] == 0;
}

static layer_access access_of(const pt_merge_layer *layer, const opacity_merge *merge)
{
    if (!layer->bytes) {
        return ACCESS_NONE;
    }
    if (matches_pixel_for_pixel(layer, merge)) {
        return ACCESS_MATCHING;
    }
    const float *row = layer->transform[1];
    if (row[0] != 0) {
        return ACCESS_WHOLE;
    }
    return row[1] > 0 && row[1] <= MAX_STREAMED_REPEATS ? ACCESS_ROW_PAIRS : ACCESS_PACKED;
}

static float current_v(const opacity_merge *merge)
{
    return ((float)merge->y + 0.5F) / (float)merge->height;
}

static inline pt_rgba pixel_of(const open_layer *source, const opacity_merge *merge, int x)
{
    if (source->access == ACCESS_MATCHING) {
        return source->reader.row.pixels[x];
    }
    if (source->access == ACCESS_NONE) {
        return (pt_rgba){255, 255, 255, 255};
    }
    return sample_bilinear(source, ((float)x + 0.5F) / (float)merge->width, current_v(merge));
}

/* How many of the layer's pixels lie along the merged picture's u (axis 0) or v (axis 1). */
static int pixels_along(const pt_merge_layer *layer, int axis)
{
    const pt_image_info *info = &layer->info;
    if (!layer->bytes) {
        return 1;
    }
    const float count = fabsf(layer->transform[0][axis]) * (float)info->width +
                        fabsf(layer->transform[1][axis]) * (float)info->height;
    const int max_count = pt_max(axis == 0 ? info->width : info->height, MAX_TILED_SIDE);
    return count < (float)max_count ? pt_max((int)(count + 0.5F), 1) : max_count;
}

static uint8_t channel_of(pt_rgba pixel, pt_pixel_channel channel)
{
    switch (channel) {
    case PT_CHANNEL_RED:
        return pixel.r;
    case PT_CHANNEL_GREEN:
        return pixel.g;
    case PT_CHANNEL_BLUE:
        return pixel.b;
    case PT_CHANNEL_ALPHA:
        return pixel.a;
    default:
        return (uint8_t)((54 * pixel.r + 183 * pixel.g + 19 * pixel.b + 128) / 256); /* Rec. 709 luma */
    }
}

static pt_status rewind_layer(open_layer *source)
{
    pt_row_reader_close(&source->reader);
    return pt_row_reader_open(&source->reader,
                              &(pt_byte_source){source->layer->bytes, source->layer->size, 0}, source->error);
}

static pt_status open_pixels(open_layer *source, const opacity_merge *merge, pt_error *error)
{
    const pt_merge_layer *layer = source->layer;
    *source = (open_layer){layer, error, access_of(layer, merge), .pair = {-1, -1}};
    if (source->access == ACCESS_NONE) {
        return PT_OK;
    }
    if (source->access == ACCESS_WHOLE) {
        return pt_image_decode(layer->bytes, layer->size, &source->picture, error);
    }
    if (rewind_layer(source) != PT_OK ||
        (source->access == ACCESS_PACKED &&
         pt_packed_rows_create(&source->packed, &source->reader, error) != PT_OK)) {
        return error->status;
    }
    return pt_picture_resize(&source->picture, layer->info.width, 2, error);
}

static void close_pixels(open_layer *source)
{
    pt_row_reader_close(&source->reader);
    pt_packed_rows_release(&source->packed);
    pt_picture_release(&source->picture);
}

/* Brings a row into the pair, without losing the row `kept`. */
static pt_status hold_row(open_layer *source, int y, int kept)
{
    if (source->pair[0] == y || source->pair[1] == y) {
        return PT_OK;
    }
    const int index = source->pair[0] == kept;
    const int width = source->picture.width;
    pt_rgba *row = source->picture.pixels + index * width;
    source->pair[index] = y;
    if (source->access == ACCESS_PACKED) {
        return pt_packed_rows_read(&source->packed, y, row, source->error);
    }
    pt_status status = y < source->reader.next_row ? rewind_layer(source) : PT_OK;
    while (status == PT_OK && source->reader.next_row <= y) {
        status = pt_row_reader_next(&source->reader) ? PT_OK : source->error->status;
    }
    if (status == PT_OK) {
        memcpy(row, source->reader.row.pixels, (size_t)width * sizeof *row);
    }
    return status;
}

/* Reads what the merged picture's current row needs. */
static pt_status advance(open_layer *source, const opacity_merge *merge)
{
    if (source->access == ACCESS_MATCHING) {
        return pt_row_reader_next(&source->reader) ? PT_OK : source->error->status;
    }
    if (source->access == ACCESS_NONE || source->access == ACCESS_WHOLE) {
        return PT_OK;
    }
    const pixel_pair y = rows_around(source->layer, 0, current_v(merge));
    return hold_row(source, y.first, y.second) == PT_OK ? hold_row(source, y.second, y.first)
                                                        : source->error->status;
}

static const pt_rgba *merge_row(void *context)
{
    opacity_merge *merge = context;
    if (advance(&merge->colour, merge) != PT_OK || advance(&merge->opacity, merge) != PT_OK) {
        return NULL;
    }
    const float transparency = merge->opacity.layer->transparency;
    for (int x = 0; x < merge->width; x++) {
        pt_rgba pixel = pixel_of(&merge->colour, merge, x);
        pixel.a = channel_of(pixel_of(&merge->opacity, merge, x), merge->channel);
        if (transparency > 0) {
            pixel.a = (uint8_t)(255.5F - transparency * (float)pixel.a);
        }
        merge->row.pixels[x] = pixel;
    }
    merge->y++;
    return merge->row.pixels;
}

pt_status pt_opacity_merge(const pt_merge_layer *colour, const pt_merge_layer *opacity,
                           pt_pixel_channel channel, pt_buffer *png, pt_error *error)
{
    if (channel == PT_CHANNEL_AUTO) {
        channel = opacity->bytes && !opacity->info.is_opaque ? PT_CHANNEL_ALPHA : PT_CHANNEL_GREY;
    }
    opacity_merge merge = {
        .colour.layer = colour,
        .opacity.layer = opacity,
        .channel = channel,
        .width = pt_max(pixels_along(colour, 0), pixels_along(opacity, 0)),
        .height = pt_max(pixels_along(colour, 1), pixels_along(opacity, 1)),
    };
    const pt_row_stream rows = {merge.width, merge.height, merge_row, &merge};
    const bool done = pt_picture_resize(&merge.row, merge.width, 1, error) == PT_OK &&
                      open_pixels(&merge.colour, &merge, error) == PT_OK &&
                      open_pixels(&merge.opacity, &merge, error) == PT_OK &&
                      pt_png_encode_rows(&rows, !opacity->bytes, png, error) == PT_OK;
    close_pixels(&merge.colour);
    close_pixels(&merge.opacity);
    pt_picture_release(&merge.row);
    return done ? PT_OK : error->status;
}

/* Whether each pixel of the last few rows is partly clear. */
typedef struct alpha_window {
    int width, height;
    bool *rows; /* a ring of WINDOW_ROWS */
} alpha_window;

static bool *window_row(const alpha_window *window, int y)
{
    return window->rows + pt_min(pt_max(y, 0), window->height - 1) % WINDOW_ROWS * window->width;
}

static int count_translucent(const alpha_window *window, int y)
{
    const bool *row = window_row(window, y);
    const bool *above = window_row(window, y - EDGE_WIDTH);
    const bool *below = window_row(window, y + EDGE_WIDTH);
    int count = 0;
    for (int x = 0; x < window->width; x++) {
        count += row[x] && above[x] && below[x] && row[pt_max(x - EDGE_WIDTH, 0)] &&
                 row[pt_min(x + EDGE_WIDTH, window->width - 1)];
    }
    return count;
}

static pt_status scan_alphas(pt_row_reader *reader, const alpha_window *window, bool *is_translucent,
                             const pt_error *error)
{
    int visible = 0;
    int translucent = 0;
    for (int y = 0; y < window->height + EDGE_WIDTH; y++) {
        const pt_rgba *pixels = y < window->height ? pt_row_reader_next(reader) : NULL;
        if (y < window->height && !pixels) {
            return error->status;
        }
        bool *row = window_row(window, y);
        for (int x = 0; pixels && x < window->width; x++) {
            visible += pixels[x].a > NEARLY_CLEAR;
            row[x] = pixels[x].a > NEARLY_CLEAR && pixels[x].a < NEARLY_OPAQUE;
        }
        translucent += y >= EDGE_WIDTH ? count_translucent(window, y - EDGE_WIDTH) : 0;
    }
    *is_translucent = translucent > visible / 200;
    return PT_OK;
}

pt_status pt_opacity_is_translucent(const uint8_t *bytes, size_t size, bool *is_translucent, pt_error *error)
{
    pt_row_reader reader;
    pt_status status = pt_row_reader_open(&reader, &(pt_byte_source){bytes, size, 0}, error);
    alpha_window window = {.width = reader.decoder.width, .height = reader.decoder.height};
    if (status == PT_OK) {
        window.rows = calloc(WINDOW_ROWS, (size_t)window.width * sizeof *window.rows);
        status = window.rows ? scan_alphas(&reader, &window, is_translucent, error) : pt_fail_memory(error);
    }
    free(window.rows);
    pt_row_reader_close(&reader);
    return status;
}
