/* Starting the active object's actions, and storing keys in them. */
#ifndef PT_EDITOR_KEYING_H
#define PT_EDITOR_KEYING_H

#include "anim/correction.h"
#include "editor/editor.h"

/* The character's current action, made writable. NULL on failure, as when there is none, or it is a mix. */
pt_action *pt_editor_edit_keys(pt_editor *editor, pt_error *error);

/* Adds an empty action, under a name that is not in use, and makes it current. */
pt_action *pt_editor_start_action(pt_editor *editor, const char *name, pt_error *error);

/* The same for an action that starts from the pose that is seen. It gets the constraints that were made with
 * no action and, if none was current, the pins, poles and frozen joints too. */
bool pt_editor_start_action_from_pose(pt_editor *editor, const char *name, pt_error *error);

/* Starts one that way if none is current. */
bool pt_editor_ensure_action(pt_editor *editor, pt_error *error);

/* pt_editor_start_action with curves, which it takes over, also on failure. It goes to their start, and tells
 * the user. */
pt_status pt_editor_add_action_from_curves(pt_editor *editor, const char *name, const pt_curve *curves,
                                           pt_error *error);

/* Fails for a name that no new action can have. */
pt_status pt_editor_check_action_name(const pt_editor *editor, const char *name, pt_error *error);

/* Stores the pose before its constraints, with their influences and the morph weights, or the masked part of
 * it, at a time, in a new action if none is current. The edits of what was stored are dropped. */
pt_status pt_editor_store_key(pt_editor *editor, const pt_bone_mask *mask, float time, pt_error *error);

/* Stores the unkeyed edits in the current action as an offset, and drops them. */
pt_status pt_editor_store_correction(pt_editor *editor, const pt_correction *correction, pt_error *error);

#endif
