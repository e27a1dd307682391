/* Mirroring a whole shot. */
#ifndef PT_EDITOR_SHOT_SHOT_MIRROR_H
#define PT_EDITOR_SHOT_SHOT_MIRROR_H

#include "editor/editor.h"

/* Mirrors the active object's action, and the props of its shot. */
pt_status pt_editor_mirror_shot(pt_editor *editor, pt_error *error);

#endif
