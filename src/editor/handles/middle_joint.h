/* A humanoid's elbows and knees as handles. A drag swivels the limb about the line from its top to its end,
 * so the hand or foot stays, and the middle joint goes as near to its target as its circle allows. */
#ifndef PT_EDITOR_HANDLES_MIDDLE_JOINT_H
#define PT_EDITOR_HANDLES_MIDDLE_JOINT_H

#include "editor/editor.h"

typedef struct pt_limb_handle {
    int top, middle, end;
} pt_limb_handle;

/* The arm or leg that has a joint as its top, middle or end, by the humanoid map. False if there is none. */
bool pt_limb_handle_find(const pt_armature *armature, int joint, pt_limb_handle *limb);

/* Whether a joint of the active object is an elbow or knee with no pin and no chosen chain. */
bool pt_editor_is_middle_handle(const pt_editor *editor, int joint);

/* One move of the drag of such a joint, whose target was at `from`. The editor must have been evaluated. */
pt_status pt_editor_drag_middle_joint(pt_editor *editor, pt_vec3 from, const pt_drag *drag, pt_error *error);

#endif
