/* What the viewport looks through: the document's camera, or a free view. Once the camera has keys, orbiting
 * with the keys or the mouse starts a free view, so that looking around never edits the shot. */
#ifndef PT_EDITOR_VIEW_FREE_VIEW_H
#define PT_EDITOR_VIEW_FREE_VIEW_H

#include "editor/editor.h"

/* Whether a current action animates the camera. */
bool pt_editor_camera_has_keys(const pt_editor *editor);

static inline bool pt_editor_view_is_free(const pt_editor *editor)
{
    return editor->tools.view.mode == PT_VIEW_FREE;
}

/* Whether the viewport shows the camera's picture with the frame of a render. */
bool pt_editor_view_is_camera(const pt_editor *editor);

/* The orbit that is on the screen. */
pt_orbit pt_editor_view(const pt_editor *editor);

/* Changes the free view or the camera. */
pt_status pt_editor_set_view(pt_editor *editor, const pt_orbit *orbit, pt_error *error);

/* A free view continues from where the last one ended. */
void pt_editor_set_view_mode(pt_editor *editor, pt_view_mode mode);

/* Goes to the camera's picture, or away from it. */
void pt_editor_toggle_camera_view(pt_editor *editor);

#endif
