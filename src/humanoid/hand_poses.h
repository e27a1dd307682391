/* Preset poses of a hand. */
#ifndef PT_HUMANOID_HAND_POSES_H
#define PT_HUMANOID_HAND_POSES_H

#include "humanoid/humanoid.h"

typedef enum pt_hand_shape { PT_HAND_FIST, PT_HAND_OPEN, PT_HAND_POINT, PT_HAND_GRIP } pt_hand_shape;

#define PT_HAND_SHAPE_NAMES "fist|open|point|grip"

/* Rotates the fingers of one side, relative to the hand. */
void pt_humanoid_pose_shape_hand(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_side side,
                                 pt_hand_shape shape);

#endif
