/* What follows every edit, within its undo step: the check for dependency cycles, symmetry and auto-key. */
#ifndef PT_EDITOR_AFTER_EDIT_H
#define PT_EDITOR_AFTER_EDIT_H

#include "editor/undo.h"

/* `before` is the editor's state from before the edit. */
pt_status pt_editor_finish_edit(pt_editor *editor, const pt_snapshot *before, pt_undo_flags flags,
                                pt_error *error);

#endif
