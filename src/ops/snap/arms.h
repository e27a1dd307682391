/* What a person does with the collarbone and the elbow while a hand lies on the body. */
#ifndef PT_OPS_SNAP_ARMS_H
#define PT_OPS_SNAP_ARMS_H

#include "humanoid/shape/body_shape.h"
#include "ops/snap/figure.h"

/* How much deeper an upper or lower arm is in the trunk than flesh gives way, in lengths of the arm. Negative
 * if it is clear. */
float pt_figure_arm_depth(pt_figure figure, const pt_body_shape *shape, pt_role role);

/* The direction for the elbow that is nearest to the preferred one and keeps the arm out of the trunk, or
 * else least deep in it, with the wrist at a point. Leaves the figure as it was. */
pt_vec3 pt_figure_clear_elbow(pt_figure figure, const pt_body_shape *shape, pt_side side, pt_vec3 wrist,
                              pt_vec3 preferred);

/* The direction that the elbow points now; outward for a straight arm. */
pt_vec3 pt_figure_elbow_direction(pt_figure figure, pt_side side);

/* Gives the collarbone, if the rig has one, the rotation that suits a wrist at a point. */
void pt_figure_set_collarbone(pt_figure figure, pt_side side, pt_vec3 wrist);

/* Lets an arm hang beside the trunk, a little bent and clear of the hip. */
void pt_figure_hang_arm(pt_figure figure, pt_side side);

#endif
