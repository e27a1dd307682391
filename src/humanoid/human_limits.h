/* The ranges of motion of human joints. */
#ifndef PT_HUMANOID_HUMAN_LIMITS_H
#define PT_HUMANOID_HUMAN_LIMITS_H

#include "humanoid/humanoid.h"
#include "model/joint_limits.h"

/* Limits for each bone, in the arena. The hips and bones outside the body are unlimited. Ball joints are
 * centred on the T-pose, so their limits hold for any rest pose. NULL if memory runs out. */
const pt_joint_limits *pt_human_limits(pt_humanoid *humanoid, pt_arena *arena);

/* The limits of a role that the rig has, for its rotation relative to the role above in a pt_humanoid_pose.
 */
pt_joint_limits pt_human_limits_of_role(const pt_humanoid *humanoid, pt_role role);

#endif
