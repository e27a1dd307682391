/* Goals that each count by a share, as IK constraints with an influence do. */
#ifndef PT_IK_INFLUENCE_H
#define PT_IK_INFLUENCE_H

#include "ik/ik.h"

/* Solves an updated skeleton for the goals together, and leaves it updated. As a share falls to 0, the pose
 * goes smoothly to the one without that goal. False if memory runs out. */
bool pt_ik_solve_with_influences(pt_skeleton *skeleton, const pt_channel *pose, const pt_ik_goal *goals,
                                 const float *shares, int count);

#endif
