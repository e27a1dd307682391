/* Many files rest in a frame of an animation, rotated and asymmetric, although their skin was bound in a
 * neutral pose. The T-pose, the facing and the mirror then use that bind pose. */
#ifndef PT_OPS_REPAIR_BIND_POSE_H
#define PT_OPS_REPAIR_BIND_POSE_H

#include "model/armature.h"
#include "model/mesh.h"

/* If the rest is clearly asymmetric and the bind pose is not, sets the bones' `bind_rotation` and *is_found.
 * False if memory runs out. */
bool pt_bind_pose_find(pt_armature *armature, const pt_binding *bindings, bool *is_found);

#endif
