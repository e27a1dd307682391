#include "image/opacity_merge.h"

#include <math.h>
#include <stdlib.h>

#include "base/scalar.h"
#include "image/decode.h"
#include "image/png.h"

/* A layer that repeats many times does not make the merged picture's side longer than this. */
enum { MAX_TILED_SIDE = 2048 };

/* Alphas that differ from 0 and 255 by no more than lossy compression leaves. */
enum { NEARLY_CLEAR = 12, NEARLY_OPAQUE = 243 };

/* A smoothed edge is a pixel or two wide, so it has a clear or an opaque pixel within this distance. */
enum { EDGE_WIDTH = 2, WINDOW_ROWS = 2 * EDGE_WIDTH + 1 };

typedef struct open_layer {
    const pt_merge_layer *layer;
    bool is_streamed;
    pt_row_reader reader; /* if it is */
    const pt_rgba *row;   /* the reader's last */
    pt_picture picture;   /* if it is not */
} open_layer;

typedef struct merger {
    open_layer colour, opacity;
    pt_pixel_channel channel;
    int width, height, y;
    pt_picture row;
} merger;

/* The two pixels of one side that lie around a coordinate. */
typedef struct neighbours {
    int first, second;
    float fraction; /* of the way to the second */
} neighbours;

static neighbours neighbours_of(float coordinate, int side, bool clamps)
{
    const float inside = clamps ? coordinate : coordinate - floorf(coordinate);
    const float place = (inside > 0 ? pt_minf(inside, 1) : 0) * (float)side - 0.5F;
    const float below = floorf(place);
    const int first = (int)below;
    const int before_start = clamps ? 0 : side - 1;
    const int past_end = clamps ? side - 1 : 0;
    return (neighbours){first < 0 ? before_start : first, first + 1 < side ? first + 1 : past_end,
                        place - below};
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

static pt_rgba sample_bilinear(const pt_merge_layer *layer, const pt_picture *picture, float u, float v)
{
    const float(*rows)[3] = layer->transform;
    const neighbours x =
        neighbours_of(rows[0][0] * u + rows[0][1] * v + rows[0][2], picture->width, layer->clamps[0]);
    const neighbours y =
        neighbours_of(rows[1][0] * u + rows[1][1] * v + rows[1][2], picture->height, layer->clamps[1]);
    const pt_rgba *upper = picture->pixels + y.first * picture->width;
    const pt_rgba *lower = picture->pixels + y.second * picture->width;
    return mix(mix(upper[x.first], upper[x.second], x.fraction),
               mix(lower[x.first], lower[x.second], x.fraction), y.fraction);
}

static bool matches_pixel_for_pixel(const pt_merge_layer *layer, const merger *job)
{
    const float(*rows)[3] = layer->transform;
    return layer->facts.width == job->width && layer->facts.height == job->height && rows[0][0] == 1 &&
           rows[0][1] == 0 && rows[0][2] == 0 && rows[1][0] == 0 && rows[1][1] == 1 && rows[1][2] == 0;
}

static inline pt_rgba pixel_of(const open_layer *own, const merger *job, int x)
{
    if (own->is_streamed) {
        return own->row[x];
    }
    if (!own->layer->bytes) {
        return (pt_rgba){255, 255, 255, 255};
    }
    return sample_bilinear(own->layer, &own->picture, ((float)x + 0.5F) / (float)job->width,
                           ((float)job->y + 0.5F) / (float)job->height);
}

/* How many of the layer's pixels lie along the merged picture's u (axis 0) or v (axis 1). */
static int pixels_along(const pt_merge_layer *layer, int axis)
{
    const pt_image_info *facts = &layer->facts;
    if (!layer->bytes) {
        return 1;
    }
    const float count = fabsf(layer->transform[0][axis]) * (float)facts->width +
                        fabsf(layer->transform[1][axis]) * (float)facts->height;
    const int most = pt_max(axis == 0 ? facts->width : facts->height, MAX_TILED_SIDE);
    return count < (float)most ? pt_max((int)(count + 0.5F), 1) : most;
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

static pt_status open_pixels(open_layer *own, const merger *job, pt_error *error)
{
    const pt_merge_layer *layer = own->layer;
    if (!layer->bytes) {
        return PT_OK;
    }
    own->is_streamed = matches_pixel_for_pixel(layer, job);
    return own->is_streamed ? pt_row_reader_open(&own->reader, layer->bytes, layer->size, error)
                            : pt_image_decode(layer->bytes, layer->size, &own->picture, error);
}

static void close_pixels(open_layer *own)
{
    pt_row_reader_close(&own->reader);
    pt_picture_release(&own->picture);
}

static bool advance(open_layer *own)
{
    own->row = own->is_streamed ? pt_row_reader_next(&own->reader) : NULL;
    return own->row || !own->is_streamed;
}

static const pt_rgba *merge_row(void *context)
{
    merger *job = context;
    if (!advance(&job->colour) || !advance(&job->opacity)) {
        return NULL;
    }
    for (int x = 0; x < job->width; x++) {
        pt_rgba pixel = pixel_of(&job->colour, job, x);
        pixel.a = channel_of(pixel_of(&job->opacity, job, x), job->channel);
        job->row.pixels[x] = pixel;
    }
    job->y++;
    return job->row.pixels;
}

pt_status pt_opacity_merge(const pt_merge_layer *colour, const pt_merge_layer *opacity,
                           pt_pixel_channel channel, pt_buffer *png, pt_error *error)
{
    if (channel == PT_CHANNEL_AUTO) {
        channel = opacity->bytes && !opacity->facts.is_opaque ? PT_CHANNEL_ALPHA : PT_CHANNEL_GREY;
    }
    merger job = {
        .colour.layer = colour,
        .opacity.layer = opacity,
        .channel = channel,
        .width = pt_max(pixels_along(colour, 0), pixels_along(opacity, 0)),
        .height = pt_max(pixels_along(colour, 1), pixels_along(opacity, 1)),
    };
    const pt_row_stream rows = {job.width, job.height, merge_row, &job};
    const bool done = pt_picture_resize(&job.row, job.width, 1, error) == PT_OK &&
                      open_pixels(&job.colour, &job, error) == PT_OK &&
                      open_pixels(&job.opacity, &job, error) == PT_OK &&
                      pt_png_encode_rows(&rows, !opacity->bytes, png, error) == PT_OK;
    close_pixels(&job.colour);
    close_pixels(&job.opacity);
    pt_picture_release(&job.row);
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

static bool survey_alphas(pt_row_reader *reader, const alpha_window *window, bool *is_translucent)
{
    int visible = 0;
    int translucent = 0;
    for (int y = 0; y < window->height + EDGE_WIDTH; y++) {
        const pt_rgba *pixels = y < window->height ? pt_row_reader_next(reader) : NULL;
        if (y < window->height && !pixels) {
            return false;
        }
        bool *row = window_row(window, y);
        for (int x = 0; pixels && x < window->width; x++) {
            visible += pixels[x].a > NEARLY_CLEAR;
            row[x] = pixels[x].a > NEARLY_CLEAR && pixels[x].a < NEARLY_OPAQUE;
        }
        translucent += y >= EDGE_WIDTH ? count_translucent(window, y - EDGE_WIDTH) : 0;
    }
    *is_translucent = translucent > visible / 200;
    return true;
}

pt_status pt_opacity_is_translucent(const uint8_t *bytes, size_t size, bool *is_translucent, pt_error *error)
{
    pt_row_reader reader;
    pt_status status = pt_row_reader_open(&reader, bytes, size, error);
    alpha_window window = {.width = reader.decoder.width, .height = reader.decoder.height};
    if (status == PT_OK) {
        window.rows = calloc(WINDOW_ROWS, (size_t)window.width * sizeof *window.rows);
        status = window.rows ? PT_OK : pt_fail_memory(error);
    }
    if (window.rows && !survey_alphas(&reader, &window, is_translucent)) {
        status = error->status;
    }
    free(window.rows);
    pt_row_reader_close(&reader);
    return status;
}
