/* Measuring and changing a posture without going back to the armature. Points are in the body's space. */
#ifndef PT_POSTURE_H
#define PT_POSTURE_H

#include "humanoid/figure.h"

/* Where a role that the rig has is. */
pt_vec3 pt_posture_head(const pt_figure *figure, const pt_posture *posture, pt_role role);

/* Midway between the tops of the legs, which every rig has in much the same place, unlike the hips' joint. */
pt_vec3 pt_posture_seat(const pt_figure *figure, const pt_posture *posture);

/* Where the heel, the ball and the tip of a sole are. */
void pt_posture_sole(const pt_figure *figure, const pt_posture *posture, pt_side side, pt_vec3 points[3]);

/* The height of a sole's lowest point above the floor. */
float pt_posture_clearance(const pt_figure *figure, const pt_posture *posture, pt_side side);

/* Gives a role, such as a finger's, the bend that it has at rest from the role above it. */
void pt_posture_relax(const pt_figure *figure, pt_posture *posture, pt_role role);

/* Bends the limb from an upper arm or leg as a hinge, so that its end comes to a point, or as near as it can.
 * The elbow or knee goes on facing as it did, and the hand or foot keeps its turn. */
void pt_posture_reach(const pt_figure *figure, pt_posture *posture, pt_role top, pt_vec3 target);

#endif
