/* Where the active object stands. A transform here takes the object's model space to world space, whatever
 * the object's parent. The pins and poles of the object, and of its descendants, move with the object. */
#ifndef PT_EDITOR_PLACEMENT_H
#define PT_EDITOR_PLACEMENT_H

#include "editor/editor.h"

/* An object's model space where it is seen, which for an object that a hand-over carries is not its
 * placement. The document is from pt_document_at_time. */
pt_affine pt_editor_carried_space(const pt_document *animated, int object, const pt_skeleton *skeleton);

/* Whether a hand-over carries the active object in the last evaluation. Moving it then changes the grip. */
bool pt_editor_object_is_carried(const pt_editor *editor);

pt_status pt_editor_object_transform(pt_editor *editor, pt_transform *transform, pt_error *error);
pt_status pt_editor_set_object_transform(pt_editor *editor, const pt_transform *transform, pt_error *error);

/* The offset and the rotation are in world space. */
pt_status pt_editor_move_object(pt_editor *editor, pt_vec3 offset, pt_error *error);
pt_status pt_editor_rotate_object(pt_editor *editor, pt_quat rotation, pt_error *error);

/* The parent is a bone, an object, or NULL for none. The object stays where it is, unless it snaps to the
 * parent's position. */
pt_status pt_editor_set_object_parent(pt_editor *editor, const pt_bone_handle *parent, bool snaps,
                                      pt_error *error);

/* Moves the placement, and its keys in every action that the object owns, by an offset in the world. */
pt_status pt_editor_move_object_and_keys(pt_editor *editor, pt_vec3 offset, pt_error *error);

#endif
