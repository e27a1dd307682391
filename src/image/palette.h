/* A palette, as GIF and sixel have one. image/quantize.h builds palettes, and image/indexed.h maps pictures
 * to them. */
#ifndef PT_IMAGE_PALETTE_H
#define PT_IMAGE_PALETTE_H

#include "base/picture.h"

enum {
    PT_PALETTE_MAX = 256,
    PT_ALPHA_VISIBLE = 128,
    PT_DARKEST_SHADOW = 210,
};

/* With a palette, a pixel is either opaque or transparent. A soft shadow, which is black and partly clear,
 * counts as transparent, or it would be a solid blot. */
static inline bool pt_rgba_is_visible(pt_rgba pixel)
{
    return pixel.a > PT_DARKEST_SHADOW || (pixel.a >= PT_ALPHA_VISIBLE && (pixel.r | pixel.g | pixel.b) != 0);
}

typedef struct pt_palette {
    int count;
    pt_rgba colours[PT_PALETTE_MAX]; /* opaque; the first is the background, unless that is transparent */
} pt_palette;

static inline uint8_t pt_percent_to_channel(int percent)
{
    return (uint8_t)((percent * 255 + 50) / 100);
}

static inline int pt_channel_to_percent(uint8_t channel)
{
    return (channel * 100 + 127) / 255;
}

#endif
