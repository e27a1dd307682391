/* Natural posing of the active object, if that is a humanoid. The editor must have been evaluated. */
#ifndef PT_EDITOR_NATURAL_HUMANOID_POSING_H
#define PT_EDITOR_NATURAL_HUMANOID_POSING_H

#include "editor/editor.h"

/* Whether natural posing is on, and the whole body serves this goal rather than its joint's chain. */
bool pt_editor_moves_whole_body(const pt_editor *editor, const pt_ik_goal *goal, pt_solver solver);

/* One move of a drag, whose last target was `from`; NULL for a jump. Sets the drag's iterations. */
pt_status pt_editor_move_whole_body(pt_editor *editor, const pt_ik_target *from, pt_drag *drag,
                                    pt_error *error);

/* A new reference to the joint settings that a chain is solved with: the object's and, with natural posing,
 * human ranges that are widened to include these local transforms. NULL if memory runs out. */
const pt_joint_settings *pt_editor_chain_settings(pt_editor *editor, pt_solver solver,
                                                  const pt_transform *start);

/* With natural posing, raises the target of a hand or foot out of the floor. It is for a pin or a contact
 * that moves without a solve. */
pt_status pt_editor_keep_above_floor(pt_editor *editor, int joint, pt_ik_target *target, pt_error *error);

/* Stores the editor's skeleton, in which one joint has been rotated from `before`. With natural posing, the
 * feet stay, the hips keep the balance, and nothing goes into the floor. A run of rotations of one joint
 * starts from the same pose, so rotating back restores it. */
pt_status pt_editor_store_rotation(pt_editor *editor, int joint, pt_quat before, pt_error *error);

#endif
