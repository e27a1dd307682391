#include "image/opacity.h"

#include <math.h>

#include "base/scalar.h"

/* A layer that repeats many times does not make the merged picture's side longer than this. */
enum { MAX_TILED_SIDE = 2048 };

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

static pt_rgba sample_bilinear(const pt_layer *layer, float u, float v)
{
    const pt_picture *picture = layer->picture;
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

static bool matches_pixel_for_pixel(const pt_layer *layer, const pt_picture *merged)
{
    const float(*rows)[3] = layer->transform;
    return layer->picture->width == merged->width && layer->picture->height == merged->height &&
           rows[0][0] == 1 && rows[0][1] == 0 && rows[0][2] == 0 && rows[1][0] == 0 && rows[1][1] == 1 &&
           rows[1][2] == 0;
}

static inline pt_rgba pixel_of(const pt_layer *layer, const pt_picture *merged, int x, int y)
{
    if (!layer->picture) {
        return (pt_rgba){255, 255, 255, 255};
    }
    if (matches_pixel_for_pixel(layer, merged)) {
        return layer->picture->pixels[y * merged->width + x];
    }
    return sample_bilinear(layer, ((float)x + 0.5F) / (float)merged->width,
                           ((float)y + 0.5F) / (float)merged->height);
}

/* How many of the layer's pixels lie along the merged picture's u (axis 0) or v (axis 1). */
static int pixels_along(const pt_layer *layer, int axis)
{
    const pt_picture *picture = layer->picture;
    if (!picture) {
        return 1;
    }
    const float count = fabsf(layer->transform[0][axis]) * (float)picture->width +
                        fabsf(layer->transform[1][axis]) * (float)picture->height;
    const int most = pt_max(axis == 0 ? picture->width : picture->height, MAX_TILED_SIDE);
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

pt_status pt_opacity_merge(const pt_layer *colour, const pt_layer *opacity, pt_pixel_channel channel,
                           pt_picture *merged, pt_error *error)
{
    const int width = pt_max(pixels_along(colour, 0), pixels_along(opacity, 0));
    const int height = pt_max(pixels_along(colour, 1), pixels_along(opacity, 1));
    if (pt_picture_resize(merged, width, height, error) != PT_OK) {
        return error->status;
    }
    if (channel == PT_CHANNEL_AUTO) {
        const bool has_alpha = opacity->picture && !pt_picture_is_opaque(opacity->picture);
        channel = has_alpha ? PT_CHANNEL_ALPHA : PT_CHANNEL_GREY;
    }
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            pt_rgba pixel = pixel_of(colour, merged, x, y);
            pixel.a = channel_of(pixel_of(opacity, merged, x, y), channel);
            merged->pixels[y * width + x] = pixel;
        }
    }
    pt_picture_touch(merged, 0, 0, width - 1, height - 1);
    return PT_OK;
}
