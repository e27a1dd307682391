/* Keying the whole camera, or all the lights, in the lead of the current shot. */
#ifndef PT_EDITOR_SHOT_CAMERA_KEYS_H
#define PT_EDITOR_SHOT_CAMERA_KEYS_H

#include "editor/editor.h"

/* Each function goes to the key's time, and tells the user. The orbit is the view to store. */
pt_status pt_editor_key_camera(pt_editor *editor, const pt_orbit *orbit, float time, pt_error *error);
pt_status pt_editor_key_lights(pt_editor *editor, float time, pt_error *error);

#endif
