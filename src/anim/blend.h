/* Blending curves into a pose: an action, the strips of a mix, the unkeyed edits or a stored pose. Each
 * function changes only the properties that have curves, and leaves updating the skeleton to the caller. A
 * false result means that memory ran out, which cannot happen for a pose of only bones. */
#ifndef PT_ANIM_BLEND_H
#define PT_ANIM_BLEND_H

#include "anim/pose.h"

/* How curves are blended with the values that a pose already has. */
typedef struct pt_layer {
    const pt_curve *curves;
    float time;
    const pt_bone_mask *mask;
    float influence; /* 0..1 */
    bool additive;   /* the curves' change from rest is added; otherwise their values replace the pose's */
} pt_layer;

bool pt_pose_blend(const pt_pose *pose, const pt_layer *layer);

/* Overwrites values with the curves', exactly. */
bool pt_pose_apply_curves(const pt_pose *pose, const pt_curve *curves, float time);

/* For a pose at rest. `actions` are the document's, which a mix needs. */
bool pt_pose_apply_action(const pt_pose *pose, const pt_action *actions, const pt_action *action, float time);

/* pt_pose_apply_curves on a skeleton alone. */
void pt_skeleton_apply_curves(pt_skeleton *skeleton, const pt_curve *curves, float time);

#endif
