/* Springs and colliders, which show while the active joint swings. */
#ifndef PT_RENDER_OVERLAY_SPRINGS_H
#define PT_RENDER_OVERLAY_SPRINGS_H

#include "render/overlay/gizmos.h"
#include "render/overlay/state.h"

/* Draws the ball on each tail of the active joint's chain, and the spheres and capsules of its object. Those
 * that were fitted to the skin are left out, since the skin shows where they are. */
void pt_overlay_draw_springs(const pt_overlay *overlay, const pt_gizmo_canvas *canvas);

#endif
