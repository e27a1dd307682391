/* Rotating many joints of the active object at once. `joints` is a block. Frozen joints stay as they are,
 * and limits hold. */
#ifndef PT_EDITOR_HANDLES_JOINT_GROUPS_H
#define PT_EDITOR_HANDLES_JOINT_GROUPS_H

#include "editor/editor.h"

/* Bends the finger, spine, neck or tail of each joint by this many degrees from end to end. `axis` is
 * PT_BEND, PT_TWIST or PT_SIDE. */
pt_status pt_editor_curl(pt_editor *editor, const int *joints, int axis, double degrees, pt_error *error);

/* Parts neighbouring fingers by this many degrees, on the hand of each joint. */
pt_status pt_editor_spread(pt_editor *editor, const int *joints, double degrees, pt_error *error);

#endif
