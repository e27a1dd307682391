/* The limits that a pose made without the IK solvers keeps to. */
#ifndef PT_EDITOR_HANDLES_POSE_LIMITS_H
#define PT_EDITOR_HANDLES_POSE_LIMITS_H

#include "editor/editor.h"

/* For each bone of the active object: its own limits or, with natural posing and none of its own, a human's.
 * The result lives in editor->scratch, which is reset first. NULL if memory runs out. */
const pt_joint_limits *pt_editor_pose_limits(pt_editor *editor);

/* Clamps a local rotation that has changed from `from` to `to`. A joint that starts beyond its limits, as in
 * a capture, keeps that excess and does not jump. */
pt_quat pt_limits_clamp_change(const pt_joint_limits *limits, pt_quat rest, pt_quat from, pt_quat to);

#endif
