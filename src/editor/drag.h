/* Moving a joint's IK target, solving, and storing the result as unkeyed edits. For a pinned joint the pin
 * moves. editor/drag_state.h says when a drag ends. */
#ifndef PT_EDITOR_DRAG_H
#define PT_EDITOR_DRAG_H

#include "editor/editor.h"

static inline bool pt_editor_is_dragging(const pt_editor *editor, int joint)
{
    return pt_drag_is_active(&editor->drag, editor->document, editor->time, joint);
}

/* A joint's current goal: its pin, the drag's target, or else where the joint is. The target's position and
 * rotation are both filled in, even if the goal does not ask for both. */
pt_ik_goal pt_editor_ik_goal(const pt_editor *editor, const pt_skeleton *skeleton, int joint);

/* Solves for a goal in one jump, and begins a drag there. */
pt_status pt_editor_solve_ik(pt_editor *editor, const pt_ik_goal *goal, pt_solver solver, pt_error *error);

/* Moves smoothly from the joint's current goal to a new goal. */
pt_status pt_editor_drag_to(pt_editor *editor, const pt_ik_goal *goal, pt_error *error);

/* Sets how many ancestors a drag or a pin of the joint rotates; 0 stands for its limb. A drag of the joint
 * continues, and is solved again if its target is out of reach. */
pt_status pt_editor_set_chain(pt_editor *editor, int joint, int chain, pt_error *error);

#endif
