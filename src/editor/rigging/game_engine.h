/* Making the active object ready for a game engine: the humanoid profile's rig, and root motion. */
#ifndef PT_EDITOR_RIGGING_GAME_ENGINE_H
#define PT_EDITOR_RIGGING_GAME_ENGINE_H

#include "editor/editor.h"
#include "humanoid/root_motion.h"

/* Gives a humanoid the profile's names, axes and T-pose rest. Its actions look as before. */
pt_status pt_editor_conform_to_profile(pt_editor *editor, pt_error *error);

/* Makes the current action run in place, or puts its travel on the root or the hips. A root bone is added if
 * one is needed. */
pt_status pt_editor_set_root_motion(pt_editor *editor, pt_root_motion motion, pt_error *error);

#endif
