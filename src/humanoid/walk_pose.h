/* Posing a humanoid from its gait. */
#ifndef PT_HUMANOID_WALK_POSE_H
#define PT_HUMANOID_WALK_POSE_H

#include "humanoid/gait.h"
#include "humanoid/humanoid_pose.h"

/* A standing gait at the pose's position, facing as the pose's hips do. */
pt_gait pt_walk_start(const pt_humanoid *humanoid, const pt_humanoid_pose *pose);

pt_humanoid_pose pt_walk_pose(const pt_humanoid *humanoid, const pt_gait *gait);

#endif
