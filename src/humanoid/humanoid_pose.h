/* Measuring and changing a posture without going back to the armature. Points are in the body's space. */
#ifndef PT_HUMANOID_HUMANOID_POSE_H
#define PT_HUMANOID_HUMANOID_POSE_H

#include "humanoid/humanoid.h"

/* Where a role that the rig has is. */
pt_vec3 pt_humanoid_pose_head(const pt_humanoid *figure, const pt_humanoid_pose *posture, pt_role role);

/* Midway between the tops of the legs, which every rig has in much the same place, unlike the hips' joint. */
pt_vec3 pt_humanoid_pose_hip_centre(const pt_humanoid *figure, const pt_humanoid_pose *posture);

/* Where the heel, the ball and the tip of a sole are. */
void pt_humanoid_pose_sole(const pt_humanoid *figure, const pt_humanoid_pose *posture, pt_side side,
                           pt_vec3 points[3]);

/* The height of a sole's lowest point above the floor. */
float pt_humanoid_pose_clearance(const pt_humanoid *figure, const pt_humanoid_pose *posture, pt_side side);

/* Gives a role, such as a finger's, the bend that it has at rest from the role above it. */
void pt_humanoid_pose_relax(const pt_humanoid *figure, pt_humanoid_pose *posture, pt_role role);

/* Bends the limb from an upper arm or leg as a hinge, so that its end comes to a point, or as near as it can.
 * The elbow or knee goes on facing as it did, and the hand or foot keeps its turn. */
void pt_humanoid_pose_reach(const pt_humanoid *figure, pt_humanoid_pose *posture, pt_role top,
                            pt_vec3 target);

#endif
