/* How large a texture must be for a draw to look as it would with any larger one. */
#ifndef PT_RENDER_TEXEL_DENSITY_H
#define PT_RENDER_TEXEL_DENSITY_H

#include "raster/raster.h"

/* The side, in texels, that all of the draw needs but for a 256th of its area in the picture. A power of two.
 */
float pt_texture_side_needed(const pt_draw *draw, const pt_sampler *sampler, const pt_camera *camera,
                             pt_framebuffer_format format);

#endif
