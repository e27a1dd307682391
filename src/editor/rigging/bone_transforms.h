/* Where the active object's bones are at rest. With symmetry on, each function also acts on the other side.
 * Points, offsets and rotations are in world space, and angles in radians. */
#ifndef PT_EDITOR_RIGGING_BONE_TRANSFORMS_H
#define PT_EDITOR_RIGGING_BONE_TRANSFORMS_H

#include "editor/rigging/armature_edit.h"

/* Steps of an armature edit. `end` is PT_GRIP_HEAD or PT_GRIP_TAIL. */
void pt_bones_set_end(pt_armature_edit *edit, int joint, pt_grip end, pt_vec3 point);
void pt_bones_set_roll(pt_armature_edit *edit, int joint, float roll);

/* Moves the gripped part of each selected bone. */
pt_status pt_editor_move_bones(pt_editor *editor, pt_vec3 offset, pt_error *error);

/* Rotates the selected bones about the head of the highest selected bone. */
pt_status pt_editor_rotate_bones(pt_editor *editor, pt_quat rotation, pt_error *error);

/* Adds to the roll of each selected bone. */
pt_status pt_editor_roll_bones(pt_editor *editor, float angle, pt_error *error);

#endif
