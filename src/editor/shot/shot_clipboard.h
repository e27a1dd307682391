/* Copying and pasting a range of the shot's other objects, along with the active object's. */
#ifndef PT_EDITOR_SHOT_SHOT_CLIPBOARD_H
#define PT_EDITOR_SHOT_SHOT_CLIPBOARD_H

#include "editor/editor.h"

/* Adds them to the clipboard, which has just been filled. A single pose, or chosen joints, take none. */
pt_status pt_editor_copy_rest_of_shot(pt_editor *editor, const pt_key_selection *keys, pt_error *error);

/* Warns of each that is left out, because it is not in the current shot or the paste is mirrored. */
pt_status pt_editor_paste_rest_of_shot(pt_editor *editor, float time, bool mirrors, pt_error *error);

#endif
