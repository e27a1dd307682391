/* Fades a panel's floor into the background, so that it does not end in a cut where panels meet. */
#ifndef PT_RENDER_GRID_EDGE_FADE_H
#define PT_RENDER_GRID_EDGE_FADE_H

#include "raster/raster.h"

/* The frame must keep its coverage, since the model itself is not faded. */
void pt_fade_edges(pt_framebuffer *frame);

#endif
