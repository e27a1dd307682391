/* Making and discarding unkeyed edits: changes to a pose that override its action until a key stores them. */
#ifndef PT_EDITOR_UNKEYED_EDITS_H
#define PT_EDITOR_UNKEYED_EDITS_H

#include "editor/editor.h"

/* Makes unkeyed edits of the locals in which `wanted` differs from the active object's evaluated pose. */
pt_status pt_editor_set_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error);

/* pt_editor_set_pose for a skeleton from before the constraints. */
pt_status pt_editor_set_unconstrained_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error);

/* Returns a mask's bones to the rest pose, or as near as the joint limits allow, and removes their pins and
 * poles. With symmetry on, the mask also covers the other side. */
pt_status pt_editor_reset_pose(pt_editor *editor, const pt_bone_mask *mask, pt_error *error);

/* Discards the active object's unkeyed edits. */
pt_status pt_editor_discard_active_edits(pt_editor *editor, pt_error *error);

/* For a move in time: discards the unkeyed edits of the active object and of every object that plays an
 * action, and tells the user. */
pt_status pt_editor_discard_unkeyed_edits(pt_editor *editor, pt_error *error);

/* For an action that has just become current in place of none: gives the action the pins and constraints
 * that were made with no action, and tells the user. */
pt_status pt_editor_assign_pending_to_action(pt_editor *editor, pt_error *error);

/* Overrides a property of the active object with `width` floats. */
pt_status pt_editor_edit_property(pt_editor *editor, pt_property_path path, int width, const float *value,
                                  pt_error *error);

/* Drops the active object's edit of one property, if it has one. */
pt_status pt_editor_discard_edit(pt_editor *editor, pt_property_path path, pt_error *error);

#endif
