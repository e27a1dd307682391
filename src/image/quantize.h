/* Colour quantization: pictures -> histogram -> palette. The same pictures give the same palette on every
 * machine, in whatever order they are added. */
#ifndef PT_IMAGE_QUANTIZE_H
#define PT_IMAGE_QUANTIZE_H

#include "image/histogram.h"

typedef struct pt_palette_options {
    int max_colours;    /* 2..PT_PALETTE_MAX */
    pt_rgba background; /* kept exactly, if it is visible */
    bool percent;       /* only channel values that are whole percentages, as in sixel; the background too */
    float enough_error; /* stop adding colours at this root mean square error of a channel; 0 never stops */
    bool quick;         /* leave out the last refinement, for a palette that serves one picture */
} pt_palette_options;

/* Gives at least one colour, and no colour twice. */
pt_status pt_palette_build(const pt_histogram *histogram, const pt_palette_options *options,
                           pt_palette *palette, pt_error *error);

/* Adds entries for colours that were not counted: the points of a coarse grid that are farthest from the
 * palette's colours. It stops short of the next power of two, where indices would get longer. */
void pt_palette_add_spares(pt_palette *palette, int max_colours);

#endif
