/* Solving for goals that each have an influence from 0 to 1, as IK constraints do. */
#ifndef PT_IK_INFLUENCE_H
#define PT_IK_INFLUENCE_H

#include "ik/ik.h"

/* Solves an updated skeleton for the goals together, and leaves it updated. As an influence falls to 0, the
 * pose goes smoothly to the pose without that goal. False if memory runs out. */
bool pt_ik_solve_with_influences(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goals,
                                 const float *influences, int count);

#endif
