/* A view of the active object's face, which follows the head. It is no part of the document, so it changes
 * neither a render nor the camera's keys. */
#ifndef PT_TUI_VIEWPORT_CLOSE_UP_H
#define PT_TUI_VIEWPORT_CLOSE_UP_H

#include "editor/editor.h"

typedef struct pt_close_up {
    bool is_on;
    pt_orbit start; /* the view when the close-up began; later orbiting and zooming carry over */
} pt_close_up;

/* The camera for a picture of this aspect. It is in front of the head or, on a rig with no head, of the
 * meshes that have morphs. `posed` has its vertices. */
pt_orbit pt_close_up_orbit(pt_close_up *close_up, const pt_editor *editor, const pt_evaluation *posed,
                           float aspect);

#endif
