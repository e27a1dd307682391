/* Measuring and changing a humanoid pose without the armature. Points are in body space. */
#ifndef PT_HUMANOID_HUMANOID_POSE_H
#define PT_HUMANOID_HUMANOID_POSE_H

#include "humanoid/humanoid.h"

/* The position of a role that the rig has. */
pt_vec3 pt_humanoid_pose_head(const pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_role role);

/* The point midway between the tops of the legs. Rigs agree on this point much better than on the hips
 * joint. */
pt_vec3 pt_humanoid_pose_hip_centre(const pt_humanoid *humanoid, const pt_humanoid_pose *pose);

/* The positions of a sole's heel, ball and tip. */
void pt_humanoid_pose_sole(const pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_side side,
                           pt_vec3 points[3]);

/* The height of a sole's lowest point above the floor. */
float pt_humanoid_pose_clearance(const pt_humanoid *humanoid, const pt_humanoid_pose *pose, pt_side side);

/* Gives a role, such as a finger's, its rest rotation relative to its nearest ancestor. */
void pt_humanoid_pose_relax(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_role role);

/* Two-bone IK from an upper arm or leg: brings the limb's end to the target, or as near as possible. The
 * elbow or knee keeps its direction, and the hand or foot keeps its rotation. */
void pt_humanoid_pose_reach(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_role top, pt_vec3 target);

#endif
