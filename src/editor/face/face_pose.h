/* Changing the active object's whole face at once, by unkeyed edits. */
#ifndef PT_EDITOR_FACE_FACE_POSE_H
#define PT_EDITOR_FACE_FACE_POSE_H

#include "editor/editor.h"

/* pt_face_capture at the current time. */
const pt_curve *pt_editor_capture_face(const pt_editor *editor);

/* Goes a factor of the way to the face that the curves have at time 0, in which a channel with no curve is at
 * rest. Curves of other properties are ignored. */
pt_status pt_editor_apply_face(pt_editor *editor, const pt_curve *curves, float factor, pt_error *error);

/* Puts every morph and expression at rest and looks ahead, at every time of the current action. */
pt_status pt_editor_reset_face(pt_editor *editor, pt_error *error);

/* Mirrors the gaze, and the channels that have a curve or an edit of their own. With a side, only that side's
 * channels are copied to their twins. */
pt_status pt_editor_mirror_face(pt_editor *editor, pt_side from, pt_error *error);

#endif
