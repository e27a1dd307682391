/* Finds the palette entry that is nearest to a colour. Colour space is cut into cubes, and each cube that is
 * queried gets a list of the few entries that can be nearest to anything in it (Heckbert, "Color image
 * quantization for frame buffer display", 1982). */
#ifndef PT_IMAGE_NEAREST_COLOUR_H
#define PT_IMAGE_NEAREST_COLOUR_H

#include "image/palette.h"

typedef struct pt_nearest_colour pt_nearest_colour;

/* NULL if memory runs out. Set a palette before the first search. */
pt_nearest_colour *pt_nearest_colour_create(void);
void pt_nearest_colour_destroy(pt_nearest_colour *nearest);

/* Copies a palette of at least one colour. */
void pt_nearest_colour_set_palette(pt_nearest_colour *nearest, const pt_palette *palette);

/* By Euclidean distance in sRGB; the lowest index wins a tie. The colour is packed, and its alpha ignored. */
int pt_nearest_colour_find(pt_nearest_colour *nearest, uint32_t colour);

#endif
