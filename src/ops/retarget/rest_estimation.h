/* Estimating the rest pose of a skeleton with no mesh from its actions. `actions` is always a block. */
#ifndef PT_OPS_RETARGET_REST_ESTIMATION_H
#define PT_OPS_RETARGET_REST_ESTIMATION_H

#include "model/action.h"
#include "rig/skeleton.h"

/* Whether some action passes through the rest, as it does if the file was saved at one of its frames. */
bool pt_rest_is_a_frame(const pt_armature *armature, const pt_action *actions);

/* Poses each bone at its mean over the actions, and updates the skeleton. False if memory runs out. */
bool pt_skeleton_pose_at_mean(pt_skeleton *skeleton, const pt_action *actions, pt_arena *scratch);

/* A new armature with the same bones and these rest transforms. Without `keeps_map`, it is analysed again as
 * a rig with no mesh. NULL if memory runs out. */
const pt_armature *pt_armature_with_rest(const pt_armature *armature, const pt_transform *locals,
                                         bool keeps_map);

/* Gives a new armature that rests in a T-pose, estimated from all the actions, or NULL if they show no
 * humanoid. False if memory runs out. */
bool pt_find_tpose_rest(const pt_armature *armature, const pt_action *actions, const pt_armature **found);

#endif
