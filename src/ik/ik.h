/* Inverse kinematics: rotating joints, within their limits, until other joints reach their targets. */
#ifndef PT_IK_IK_H
#define PT_IK_IK_H

#include "ik/request.h"

/* Changes the local transforms of an updated skeleton and leaves it updated. The pose gives limits, stiffness
 * and frozen joints. Resets the scratch arena. False if memory runs out. */
bool pt_ik_solve(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_request *request, pt_arena *scratch,
                 pt_ik_result *result);

/* Like pt_ik_solve, for a first goal whose target has moved on from `from`, so that no joint jumps. `home`
 * has the local transforms at the start of the drag; a target that returns to its start restores them. */
bool pt_ik_drag(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_request *request, const pt_ik_target *from,
                const pt_transform *home, pt_arena *scratch, pt_ik_result *result);

#endif
