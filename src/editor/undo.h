/* Undo and redo on an editor, and which edits count as an undo step. */
#ifndef PT_EDITOR_UNDO_H
#define PT_EDITOR_UNDO_H

#include "editor/editor.h"

/* What an edit says about itself, for undo. */
typedef struct pt_undo_flags {
    bool manages_history;   /* the edit uses the history itself, or runs another command, and makes no step */
    bool changes_view_only; /* a change of the current action makes no step */
    bool is_repeatable;     /* the edit makes a step even if only a target moved; repeats may join the step */
} pt_undo_flags;

/* Records the edit that led away from `before` in the history, if the edit counts as a step. */
pt_status pt_editor_record_undo_step(pt_editor *editor, const pt_snapshot *before, pt_undo_flags flags,
                                     pt_error *error);

/* Undo and redo keep the selection, unless the step was made on another object or armature. They keep the
 * camera, unless the step leads to another file. */
pt_status pt_editor_undo(pt_editor *editor, pt_error *error);
pt_status pt_editor_redo(pt_editor *editor, pt_error *error);

#endif
