/* The texture resolution that a draw needs, beyond which a larger texture would look no different. */
#ifndef PT_RENDER_TEXEL_DENSITY_H
#define PT_RENDER_TEXEL_DENSITY_H

#include "model/material.h"
#include "raster/raster.h"

/* The side, in texels, that suffices for all but a 256th of the draw's area in the picture. A power of two.
 */
float pt_texture_side_needed(const pt_draw *draw, const pt_texture_map *map, const pt_camera *camera,
                             pt_framebuffer_format format);

#endif
