/* The part of the overlay that shows how a rig is made. */
#ifndef PT_RENDER_OVERLAY_RIGGING_H
#define PT_RENDER_OVERLAY_RIGGING_H

#include "render/overlay/gizmos.h"
#include "render/overlay/state.h"

/* Draws the bones at rest, from head to tail. */
void pt_overlay_draw_armature(const pt_overlay *overlay, const pt_gizmo_canvas *canvas);

/* Draws the controls, the lines to constraint targets, and rings on the selected joints. */
void pt_overlay_draw_constraints(const pt_overlay *overlay, const pt_gizmo_canvas *canvas);

#endif
