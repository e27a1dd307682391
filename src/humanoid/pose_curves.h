/* From postures to an action's curves. */
#ifndef PT_HUMANOID_POSE_CURVES_H
#define PT_HUMANOID_POSE_CURVES_H

#include "humanoid/humanoid.h"
#include "model/curve.h"

/* A new block of curves, with a key for each time of a rising block, which gets shared: the places of the
 * hips and of any carrier, and the rotations from the hips on, but for details that stay at rest. NULL if
 * memory runs out. */
const pt_curve *pt_humanoid_poses_to_curves(pt_humanoid *figure, const pt_humanoid_pose *postures,
                                            const float *times);

#endif
