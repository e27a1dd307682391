/* Shows which part of a picture a render would hold. */
#ifndef PT_RENDER_OVERLAY_CAMERA_FRAME_H
#define PT_RENDER_OVERLAY_CAMERA_FRAME_H

#include "render/overlay/gizmos.h"

/* The frame is the largest centred rectangle of this aspect. Its outside is darkened, or in braille outlined.
 */
void pt_camera_frame_draw(const pt_gizmo_canvas *canvas, float aspect);

/* Marks only the frame's corners. */
void pt_camera_frame_draw_corners(const pt_gizmo_canvas *canvas, float aspect);

#endif
