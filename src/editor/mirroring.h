/* Mirroring the active object's pose and actions, left for right. A joint's twin is the same joint on the
 * other side. */
#ifndef PT_EDITOR_MIRRORING_H
#define PT_EDITOR_MIRRORING_H

#include "editor/editor.h"

/* Replaces a block of curves with their mirror image on the active object. False if memory runs out. */
bool pt_editor_mirror_curves(pt_editor *editor, const pt_curve **curves);
bool pt_editor_mirror_contacts(pt_editor *editor, const pt_contact **contacts);

/* After the active object's action has been mirrored: mirrors the props of its shot, and warns of the objects
 * that stay as they are. `before` is the document from before both. */
pt_status pt_editor_mirror_props(pt_editor *editor, const pt_document *before, pt_error *error);

/* Copies one side's pose, morph weights, pins and poles to the other side, or with PT_SIDES swaps the sides.
 * A mask also covers the twins of its joints. */
pt_status pt_editor_mirror_pose(pt_editor *editor, pt_side from, const pt_bone_mask *mask, pt_error *error);

/* Repeats on the twins the edits that were made to joints since the pose was `before`. */
pt_status pt_editor_apply_symmetry(pt_editor *editor, const pt_object *before, pt_error *error);

#endif
