/* The control bones of an IK constraint. A new control has no parent and becomes the active joint, and the
 * other joints may get new indices. It is placed both at rest and in the current pose. */
#ifndef PT_EDITOR_RIGGING_IK_CONTROLS_H
#define PT_EDITOR_RIGGING_IK_CONTROLS_H

#include "editor/editor.h"

/* A target control stands where the joint does. */
pt_status pt_editor_add_ik_target(pt_editor *editor, int joint, pt_error *error);

/* A pole control stands out in front of the chain's elbow or knee. */
pt_status pt_editor_add_ik_pole(pt_editor *editor, int joint, int chain, pt_error *error);

#endif
