/* Natural posing of a creature that stands on legs. The joint's own chain is solved as usual. The legs then
 * keep their feet planted, and nothing sinks into the floor. */
#ifndef PT_EDITOR_NATURAL_CREATURE_POSING_H
#define PT_EDITOR_NATURAL_CREATURE_POSING_H

#include "editor/editor.h"

/* Whether natural posing applies to a joint of the active object. */
bool pt_editor_moves_creature(const pt_editor *editor, int joint);

/* Solves a drag's goal in the editor's skeleton. `from` is the previous target, or NULL for a jump. */
typedef pt_status pt_chain_solver(pt_editor *editor, const pt_ik_target *from, pt_drag *drag,
                                  pt_error *error);

/* One move of a drag of such a joint, in the editor's skeleton. The editor must have been evaluated. */
pt_status pt_editor_solve_creature(pt_editor *editor, const pt_ik_target *from, pt_drag *drag,
                                   pt_chain_solver *solve_chain, pt_error *error);

/* Stores the editor's skeleton, in which such a joint has just been rotated from the local rotation `before`.
 * In a run of rotations of the trunk, the feet keep the places that they had before the first. */
pt_status pt_editor_store_creature_rotation(pt_editor *editor, int joint, pt_quat before, pt_error *error);

#endif
