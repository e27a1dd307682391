#include "render/grid/edge_fade.h"

#include "base/scalar.h"

/* The margins, as fractions of the picture's shorter side and of its height. */
static const float SIDE_MARGIN = 0.12F;
static const float BOTTOM_MARGIN = 0.07F;

/* From 0 at the edge to 1 at the margin, with no kink at either. */
static float ramp(int distance, int margin)
{
    const float t = pt_minf((float)distance / (float)margin, 1);
    return t * t * (3 - 2 * t);
}

static uint8_t mix(uint8_t from, uint8_t to, float factor)
{
    return (uint8_t)((float)from + (float)(to - from) * factor + 0.5F);
}

static pt_rgba fade(pt_rgba pixel, pt_rgba background, float kept)
{
    if (background.a == 0) {
        pixel.a = mix(0, pixel.a, kept);
        return pixel.a > 0 ? pixel : background;
    }
    return (pt_rgba){mix(background.r, pixel.r, kept), mix(background.g, pixel.g, kept),
                     mix(background.b, pixel.b, kept), pixel.a};
}

/* Pixels `first` up to, not including, `end` of a row. */
static void fade_run(pt_framebuffer *frame, int y, int first, int end, int side, float row_kept)
{
    pt_picture *picture = &frame->picture;
    pt_rgba *pixels = picture->pixels + y * picture->width;
    const uint8_t *covered = frame->covered + y * picture->width;
    for (int x = first; x < end; x++) {
        if (!covered[x] && !pt_rgba_equal(pixels[x], picture->background)) {
            const float kept = row_kept * ramp(pt_min(x, picture->width - 1 - x), side);
            pixels[x] = fade(pixels[x], picture->background, kept);
        }
    }
}

void pt_fade_edges(pt_framebuffer *frame)
{
    const int width = frame->picture.width;
    const int height = frame->picture.height;
    const int side = pt_max((int)(SIDE_MARGIN * (float)pt_min(width, height)), 1);
    const int bottom = pt_max((int)(BOTTOM_MARGIN * (float)height), 1);
    for (int y = 0; y < height; y++) {
        const int distance = pt_min(y, height - 1 - y);
        if (distance < bottom) {
            fade_run(frame, y, 0, width, side, ramp(distance, bottom));
        } else {
            fade_run(frame, y, 0, side, side, 1);
            fade_run(frame, y, width - side, width, side, 1);
        }
    }
}
