/* Making a bone a B-Bone, or a plain bone again. */
#ifndef PT_EDITOR_RIGGING_BBONE_SETTINGS_H
#define PT_EDITOR_RIGGING_BBONE_SETTINGS_H

#include "editor/editor.h"

/* Changes the bone for every object that shares the active object's armature, and with symmetry on also its
 * twin. Tells the user the result. */
pt_status pt_editor_set_bbone(pt_editor *editor, int joint, const pt_bbone *bbone, pt_error *error);

#endif
