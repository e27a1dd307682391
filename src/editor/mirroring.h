/* The active object's image, left for right. */
#ifndef PT_EDITOR_MIRRORING_H
#define PT_EDITOR_MIRRORING_H

#include "editor/editor.h"

/* Trades a block of curves for their image on the active object. False if memory runs out. */
bool pt_editor_mirror_curves(pt_editor *editor, const pt_curve **curves);

/* Copies one side's pose, pins and poles to the other, or with PT_SIDES swaps them. A mask takes in the twins
 * of its joints. */
pt_status pt_editor_mirror_pose(pt_editor *editor, pt_side from, const pt_bone_mask *mask, pt_error *error);

/* Repeats on the other side what has been done to one side of the active object since it had this pose. */
pt_status pt_editor_apply_symmetry(pt_editor *editor, const pt_channel *before, pt_error *error);

#endif
