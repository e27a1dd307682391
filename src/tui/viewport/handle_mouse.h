/* The handle under the mouse: which part of its gizmo a press takes, and what a motion does to it. Cursors
 * and lengths are in picture heights, from the viewport's top left. */
#ifndef PT_TUI_VIEWPORT_HANDLE_MOUSE_H
#define PT_TUI_VIEWPORT_HANDLE_MOUSE_H

#include "tui/viewport/viewport.h"

/* pt_handle_gizmo_pick for the gizmo of the last picture's main view, if it had one. */
pt_gizmo_part pt_viewport_pick_gizmo(const pt_viewport *viewport, pt_editor *editor, pt_vec3 cursor,
                                     float tolerance, float *distance);

/* A motion of the cursor in a pane. It points into itself, so it must not be copied. */
typedef struct pt_handle_motion {
    pt_picture picture; /* only its size */
    pt_gizmo_canvas canvas;
    pt_handle_gizmo gizmo;
    pt_point from, to;
} pt_handle_motion;

/* False if there is no handle, or it is behind the pane's camera. */
bool pt_handle_motion_measure(pt_handle_motion *motion, const pt_viewport *viewport, const pt_pane *pane,
                              pt_editor *editor, pt_vec3 from, pt_vec3 to);

/* The world offset by which the handle follows: along one of its axes, or for -1 in the plane of the view. */
pt_vec3 pt_handle_motion_offset(const pt_handle_motion *motion, int axis);

/* The radians by which a ring follows. */
double pt_handle_motion_angle(const pt_handle_motion *motion, int axis);

#endif
