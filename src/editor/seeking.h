/* Moving in time and among actions. Each move discards the unkeyed edits. A direction is 1 or -1. */
#ifndef PT_EDITOR_SEEKING_H
#define PT_EDITOR_SEEKING_H

#include "anim/frame_grid.h"
#include "editor/editor.h"

static inline pt_frame_grid pt_editor_frame_grid(const pt_editor *editor)
{
    return pt_document_frame_grid(editor->document, editor->selection.object);
}

pt_status pt_editor_seek(pt_editor *editor, float time, pt_error *error);
pt_status pt_editor_seek_key(pt_editor *editor, int direction, pt_error *error);
pt_status pt_editor_seek_frame(pt_editor *editor, int direction, pt_error *error);

/* Makes an action current and goes to its start. Another object's action is retargeted to the active object
 * if their rigs allow that, and otherwise plays on the object that it fits. */
pt_status pt_editor_play_action(pt_editor *editor, int action, pt_error *error);

/* Goes to the neighbouring action that fits the active object. The rest pose comes between the last action
 * and the first. */
pt_status pt_editor_cycle_action(pt_editor *editor, int direction, pt_error *error);

#endif
