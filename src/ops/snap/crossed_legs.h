/* Crossing a seated figure's legs at the knee. */
#ifndef PT_OPS_SNAP_CROSSED_LEGS_H
#define PT_OPS_SNAP_CROSSED_LEGS_H

#include "humanoid/shape/body_shape.h"
#include "ops/snap/figure.h"

/* Whether a thigh is level enough to carry the other. */
bool pt_figure_has_lap(pt_figure figure, pt_side side);

bool pt_figure_sits_on_floor(pt_figure figure, float floor);

/* Whether the knee on this side lies over the other knee. */
bool pt_figure_crosses_leg(pt_figure figure, pt_side side);

/* Lays the thigh on this side over the other knee, with the shin hanging clear of the other leg and the
 * floor. The other foot slides in under its knee. On the floor the shins cross instead, with this side in
 * front. */
void pt_figure_cross_leg(pt_figure figure, const pt_body_shape *shape, pt_side side, float floor);

#endif
