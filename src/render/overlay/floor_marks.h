/* Marks on the ground, which show motion when the camera follows a character. */
#ifndef PT_RENDER_OVERLAY_FLOOR_MARKS_H
#define PT_RENDER_OVERLAY_FLOOR_MARKS_H

#include "raster/raster.h"
#include "render/framing.h"
#include "render/pen.h"

/* Draws crosses on a fixed grid, within the ground's disc and wherever nothing else is drawn. The frame must
 * have depths. */
void pt_floor_marks_draw(const pt_framing *framing, const pt_camera *camera, const pt_framebuffer *frame,
                         const pt_pen *pen);

#endif
