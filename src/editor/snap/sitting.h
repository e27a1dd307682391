/* Sitting and kneeling. Each poses the whole body anew, with the hands on the legs, and takes the pins along.
 */
#ifndef PT_EDITOR_SNAP_SITTING_H
#define PT_EDITOR_SNAP_SITTING_H

#include "editor/editor.h"

/* Each stands for an object to sit on. */
enum {
    PT_SIT_ON_NEAREST = -1, /* the nearest prop that has a seat, or else the air */
    PT_SIT_ON_FLOOR = -2,
    PT_SIT_ON_AIR = -3, /* at the height of a chair that suits the legs */
};

/* If the active object is no humanoid, the nearest humanoid becomes active, and by default sits on that
 * object. */
pt_status pt_editor_sit(pt_editor *editor, int seat, pt_error *error);

/* On one knee, or with PT_SIDES on both, on whatever is under the hips. */
pt_status pt_editor_kneel(pt_editor *editor, pt_side side, pt_error *error);

#endif
