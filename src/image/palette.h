/* Adaptive palettes: pictures -> histogram -> palette. image/indexed.h then maps pictures to it.
 * The same pictures give the same palette on every machine, in whatever order they are added. */
#ifndef PT_IMAGE_PALETTE_H
#define PT_IMAGE_PALETTE_H

#include "base/picture.h"

enum {
    PT_PALETTE_MAX = 256,
    PT_ALPHA_VISIBLE = 128,
    PT_DARKEST_SHADOW = 210,
};

/* A pixel is opaque or transparent. A soft shadow, which is black and partly clear, would be a blot if it
 * stayed. */
static inline bool pt_rgba_is_visible(pt_rgba pixel)
{
    return pixel.a > PT_DARKEST_SHADOW || (pixel.a >= PT_ALPHA_VISIBLE && (pixel.r | pixel.g | pixel.b) != 0);
}

typedef struct pt_palette {
    int count;
    pt_rgba colours[PT_PALETTE_MAX]; /* opaque; the first is the background, unless that is transparent */
} pt_palette;

typedef struct pt_palette_options {
    int max_colours;    /* 2..PT_PALETTE_MAX */
    pt_rgba background; /* kept exactly, if it is visible */
    bool percent;       /* only channel values that are whole percentages, as in sixel; the background too */
    float enough_error; /* stop adding colours at this root mean square error of a channel; 0 never stops */
    bool quick;         /* leave out the last refinement, for a palette that serves one picture */
} pt_palette_options;

static inline uint8_t pt_percent_to_channel(int percent)
{
    return (uint8_t)((percent * 255 + 50) / 100);
}

static inline int pt_channel_to_percent(uint8_t channel)
{
    return (channel * 100 + 127) / 255;
}

/* For one thread at a time. */
typedef struct pt_histogram pt_histogram;

/* NULL if memory runs out. */
pt_histogram *pt_histogram_create(void);
void pt_histogram_destroy(pt_histogram *histogram);
void pt_histogram_clear(pt_histogram *histogram);

/* Counts the visible pixels that differ from the picture's background. */
pt_status pt_histogram_add(pt_histogram *histogram, const pt_picture *picture, pt_error *error);

/* The same from a share of the pixels, if there are many. It may miss a colour that only a few have. */
pt_status pt_histogram_sample(pt_histogram *histogram, const pt_picture *picture, pt_error *error);

/* Between the two: enough for a palette that is to last. */
pt_status pt_histogram_sample_densely(pt_histogram *histogram, const pt_picture *picture, pt_error *error);

/* Adds all that another has counted, so that each thread can fill its own. */
pt_status pt_histogram_merge(pt_histogram *histogram, const pt_histogram *other, pt_error *error);

/* Gives at least one colour, and no colour twice. */
pt_status pt_palette_build(const pt_histogram *histogram, const pt_palette_options *options,
                           pt_palette *palette, pt_error *error);

/* For colours that were not counted: adds the corners of a coarse grid that are farthest from those that it
 * has. It stops short of the next power of two, where indices would get longer. */
void pt_palette_add_spares(pt_palette *palette, int max_colours);

#endif
