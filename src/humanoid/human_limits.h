/* How far people's joints turn. */
#ifndef PT_HUMANOID_HUMAN_LIMITS_H
#define PT_HUMANOID_HUMAN_LIMITS_H

#include "humanoid/humanoid.h"
#include "model/joint_limits.h"

/* Limits for each bone, in the arena: none for the hips and for what is no part of the body. Those of balls
 * are centred on the T-pose, so they hold whatever the rest. NULL if memory runs out. */
const pt_joint_limits *pt_human_limits(pt_humanoid *figure, pt_arena *arena);

#endif
