/* Passing a prop from holder to holder, at the current time. See ops/shot/holders.h. */
#ifndef PT_EDITOR_SHOT_PASSING_H
#define PT_EDITOR_SHOT_PASSING_H

#include "editor/editor.h"

/* `carried` is a joint, or a whole object with PT_NO_BONE. A NULL holder lets go. The actions of the prop and
 * of its holder become one shot. */
pt_status pt_editor_pass(pt_editor *editor, pt_bone_handle carried, const pt_bone_handle *holder,
                         pt_error *error);

/* The joint lets go of the prop that it carries, or else takes the nearest prop. */
pt_status pt_editor_toggle_grab(pt_editor *editor, pt_bone_handle joint, pt_error *error);

#endif
