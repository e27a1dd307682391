/* The part of the overlay at the point that the keys move: axis arrows and rings, the IK target and pole, or
 * the weight brush. */
#ifndef PT_RENDER_OVERLAY_HANDLE_H
#define PT_RENDER_OVERLAY_HANDLE_H

#include "render/overlay/gizmos.h"
#include "render/overlay/state.h"

void pt_overlay_draw_handle(const pt_overlay *overlay, const pt_gizmo_canvas *canvas);

/* Where an arrow's letter goes, in pixels. False if the letter is out of sight. In braille the caller draws
 * the letters. */
bool pt_overlay_label_position(const pt_overlay *overlay, const pt_camera *camera, pt_picture *dots, int axis,
                               pt_point *position);

#endif
