/* The camera in the world's own terms. An automatic aim or distance depends on the picture's shape and on the
 * whole animation, so keys cannot hold it. */
#ifndef PT_EDITOR_SHOT_ABSOLUTE_CAMERA_H
#define PT_EDITOR_SHOT_ABSOLUTE_CAMERA_H

#include "editor/editor.h"

/* pt_framing_make_absolute, with the framing on the screen or else that of a render. */
pt_status pt_editor_make_orbit_absolute(const pt_editor *editor, pt_orbit *orbit, pt_error *error);

#endif
