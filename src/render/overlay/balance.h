/* Marks for a body's balance and for its overlaps. */
#ifndef PT_RENDER_OVERLAY_BALANCE_H
#define PT_RENDER_OVERLAY_BALANCE_H

#include "humanoid/shape/balance.h"
#include "humanoid/shape/overlaps.h"
#include "render/overlay/gizmos.h"

/* The support polygon, and a plumb line from the centre of mass down to the polygon, or else to `floor`. */
void pt_overlay_draw_balance(const pt_gizmo_canvas *canvas, const pt_balance *balance, float floor);

void pt_overlay_draw_overlaps(const pt_gizmo_canvas *canvas, const pt_body_overlaps *overlaps);

#endif
