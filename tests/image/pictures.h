/* Made-up pictures for the encoders' tests. */
#ifndef PICTURES_H
#define PICTURES_H

#include <string.h>

#include "base/picture.h"
#include "support/test.h"

#define SLATE ((pt_rgba){51, 56, 66, 255})

static inline pt_picture plain_picture(int width, int height, pt_rgba background)
{
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_picture_resize(&picture, width, height, &error));
    pt_picture_clear(&picture, background);
    return picture;
}

static inline void paint(pt_picture *picture, int x, int y, pt_rgba colour)
{
    if (x >= 0 && x < picture->width && y >= 0 && y < picture->height) {
        picture->pixels[y * picture->width + x] = colour;
        pt_picture_mark_used(picture, x, y, x, y);
    }
}

/* A smoothly lit ball. */
static inline void paint_ball(pt_picture *picture, int centre_x, int centre_y, int radius, pt_rgba colour)
{
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; x++) {
            const double depth = 1 - (double)(x * x + y * y) / (radius * radius);
            if (depth > 0) {
                const double light = 0.3 + 0.7 * fmax(0.8 * sqrt(depth) - 0.4 * (x + y) / radius, 0);
                paint(picture, centre_x + x, centre_y + y,
                      (pt_rgba){(uint8_t)(colour.r * light), (uint8_t)(colour.g * light),
                                (uint8_t)(colour.b * light), colour.a});
            }
        }
    }
}

static inline pt_rgba random_colour(rng *rng)
{
    const uint32_t bits = rng_bits(rng);
    return (pt_rgba){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
}

/* Strokes along the rows, of random lengths up to `longest`, in the given colours. */
static inline void paint_strokes(pt_picture *picture, rng *rng, int count, int longest,
                                 const pt_rgba *colours, int colour_count)
{
    for (int stroke = 0; stroke < count; stroke++) {
        const int left = rng_below(rng, picture->width);
        const int y = rng_below(rng, picture->height);
        const int length = 1 + rng_below(rng, longest);
        const pt_rgba colour = colours[rng_below(rng, colour_count)];
        for (int x = left; x < left + length; x++) {
            paint(picture, x, y, colour);
        }
    }
}

static inline void assert_same_pixels(const pt_picture *got, const pt_picture *wanted)
{
    assert_int_equal(got->width, wanted->width);
    assert_int_equal(got->height, wanted->height);
    assert_true(got->pixels && wanted->pixels &&
                memcmp(got->pixels, wanted->pixels, sizeof(pt_rgba) * got->width * got->height) == 0);
}

#endif
