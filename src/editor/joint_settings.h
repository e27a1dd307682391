/* The rotation limits and IK stiffness of the active object's joints. */
#ifndef PT_EDITOR_JOINT_SETTINGS_H
#define PT_EDITOR_JOINT_SETTINGS_H

#include "editor/editor.h"

/* Also rotates the joint to within the limits. Zeroed limits make the joint a free ball joint. */
pt_status pt_editor_set_limits(pt_editor *editor, int joint, const pt_joint_limits *limits, pt_error *error);

/* Gives a humanoid's joints human ranges, except the joints that the user has limited. Unkeyed edits are
 * brought within the ranges, but an action plays as before. */
pt_status pt_editor_add_human_limits(pt_editor *editor, pt_error *error);

/* Removes the limits of every joint, or only the human ranges. */
pt_status pt_editor_clear_limits(pt_editor *editor, bool only_human, pt_error *error);

/* The stiffness is from 0 to 1. */
pt_status pt_editor_set_stiffness(pt_editor *editor, int joint, float stiffness, pt_error *error);

#endif
