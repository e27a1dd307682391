/* Converting humanoid poses to an action's curves. */
#ifndef PT_HUMANOID_POSE_CURVES_H
#define PT_HUMANOID_POSE_CURVES_H

#include "humanoid/humanoid.h"
#include "model/curve.h"

/* A new block of curves with a key at each time. `times` is an ascending block, and is retained. The curves
 * are the translations of the hips and any moving root, and the rotations of the roles from the hips on,
 * except fingers, eyes and jaws that stay at rest. NULL if memory runs out. */
const pt_curve *pt_humanoid_poses_to_curves(pt_humanoid *humanoid, const pt_humanoid_pose *poses,
                                            const float *times);

#endif
