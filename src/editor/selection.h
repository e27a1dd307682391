/* What commands act on: the active object, its active joint, and joints that are marked to stay selected
 * while the active one moves on. The selection is the marked joints and, last, the active one. */
#ifndef PT_EDITOR_SELECTION_H
#define PT_EDITOR_SELECTION_H

#include "commands/command.h"
#include "model/document.h"

/* Makes it the active object, with a joint chosen for it and no marks. */
pt_status pt_editor_activate_object(pt_editor *editor, int object, pt_error *error);

/* The same from a sound selection. An object that was active before has the joint that it had then. */
pt_status pt_editor_switch_object(pt_editor *editor, int object, pt_error *error);

/* The last of them becomes active, and the others marked. */
pt_status pt_editor_select(pt_editor *editor, const int *joints, int count, pt_error *error);

bool pt_editor_is_selected(const pt_editor *editor, int joint);

/* A new block, with the active joint last; empty if there are no joints. NULL if memory runs out. */
int *pt_editor_selection(const pt_editor *editor);

/* A new block of the joints that the arguments from `first` on name, each once, or with none the selection.
 * NULL on failure, as when that is empty. */
int *pt_call_joints(const pt_call *call, int first);

/* Reads a TARGET: a joint of the active object, another object, OBJECT/JOINT, or a joint that just one other
 * object has. The first counts only with `own_joints`. An object of one joint stands for that joint. */
bool pt_call_target(const pt_call *call, const char *text, bool own_joints, pt_bone_handle *spot);

/* Appends it as a TARGET. */
void pt_bone_reference_write(pt_buffer *text, const pt_bone_reference *address);

#endif
