/* What each mode displays, and its handle: the thing that the keys and the mouse move and rotate. The handle
 * is the active joint's IK target, the selected bones at rest, the active object or the brush. */
#ifndef PT_EDITOR_MODE_H
#define PT_EDITOR_MODE_H

#include "editor/editor.h"

/* In weights mode the brush starts at the middle of the active bone. */
pt_status pt_editor_set_mode(pt_editor *editor, pt_mode mode, pt_error *error);

/* A new reference to the document as it is displayed, which in edit mode is at rest. NULL if memory runs
 * out. */
const pt_document *pt_editor_displayed_document(const pt_editor *editor);

/* pt_editor_evaluate for the displayed document. */
pt_status pt_editor_evaluate_displayed(pt_editor *editor, pt_error *error);

/* pt_editor_evaluate_displayed with springs, for finding what is under the mouse. No edit may store this
 * pose. */
pt_status pt_editor_evaluate_shown_bones(pt_editor *editor, pt_error *error);

/* The skeletons and surfaces of the displayed document as the viewport shows them, with springs. */
pt_status pt_editor_evaluate_shown(const pt_editor *editor, const pt_document *displayed,
                                   pt_evaluation *posed, pt_error *error);

bool pt_editor_has_handle(const pt_editor *editor);

/* A goal whose target is where the handle is. Outside pose mode the goal has no chain. */
pt_ik_goal pt_editor_handle(const pt_editor *editor, const pt_skeleton *displayed);

/* The rotation from a choice of axes to world space. Local axes are the target's if the target has a
 * rotation, and otherwise the joint's at the start of the drag, so that a run of nudges is straight. */
pt_quat pt_editor_axes_rotation(const pt_editor *editor, const pt_skeleton *skeleton, int joint,
                                pt_axes axes);

/* Moving and rotating are in world space. Both need a handle, and pt_editor_evaluate_displayed first. */
pt_status pt_editor_move_handle(pt_editor *editor, pt_vec3 offset, pt_error *error);
pt_status pt_editor_rotate_handle(pt_editor *editor, pt_quat rotation, pt_error *error);

#endif
