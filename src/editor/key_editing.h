/* Changing the keys that the current action already has. Each function acts on the keys in a range of time,
 * of the joints in a mask; a NULL mask stands for all joints. Moving, retiming and trimming all joints
 * changes every action of the shot. */
#ifndef PT_EDITOR_KEY_EDITING_H
#define PT_EDITOR_KEY_EDITING_H

#include "editor/editor.h"

pt_status pt_editor_delete_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                                pt_error *error);

/* Fails if a key would land on a key that is not moving, which would be lost. The current time moves along if
 * it is in the range. */
pt_status pt_editor_move_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask, float offset,
                              pt_error *error);

/* Stretches the range to a new length in seconds. Later keys move along. */
pt_status pt_editor_retime_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                                float length, pt_error *error);

pt_status pt_editor_set_interpolation(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                                      pt_interpolation mode, pt_error *error);

pt_status pt_editor_copy_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                              pt_error *error);

/* The pasted keys replace the keys that they cover. A mirrored motion continues from where the root is. */
pt_status pt_editor_paste_keys(pt_editor *editor, float time, bool mirrors, pt_error *error);

/* Keeps only the range, moved to start at 0. */
pt_status pt_editor_trim_action(pt_editor *editor, pt_time_range range, pt_error *error);

/* Mirrors the whole action, left for right. */
pt_status pt_editor_mirror_action(pt_editor *editor, pt_error *error);

#endif
