/* A figure on its gait. */
#ifndef PT_HUMANOID_WALK_POSE_H
#define PT_HUMANOID_WALK_POSE_H

#include "humanoid/gait.h"
#include "humanoid/humanoid_pose.h"

/* Standing where a posture has the figure, and facing as its hips do. */
pt_gait pt_walk_start(const pt_humanoid *figure, const pt_humanoid_pose *posture);

pt_humanoid_pose pt_walk_pose(const pt_humanoid *figure, const pt_gait *gait);

#endif
