/* Undo and redo. A step is a reference to the document as it was, which costs only the blocks that changed.
 */
#ifndef PT_HISTORY_H
#define PT_HISTORY_H

#include "scene/document.h"
#include "view/settings.h"

typedef struct pt_snapshot {
    const pt_document *document; /* link */
    float time;
    int object, joint;
    const int *marks;    /* link */
    const char *command; /* the name of the one that led away from it; static */
    pt_settings settings;
} pt_snapshot;

extern const pt_block_type pt_snapshots_type;

/* Two stacks, as blocks. A zeroed history is empty. */
typedef struct pt_history {
    const pt_snapshot *past;
    const pt_snapshot *future;
    unsigned recorded; /* counts the steps that were ever made */
} pt_history;

void pt_history_release(pt_history *history);

/* Adds a reference to the state before an edit, and forgets what could be redone. Past 10,000 steps the
 * oldest are forgotten too. */
pt_status pt_history_record(pt_history *history, const pt_snapshot *before, pt_error *error);

/* These trade *now for its neighbour, whose `command` names the step. They borrow the one and give the caller
 * references to the other. */
pt_status pt_history_undo(pt_history *history, pt_snapshot *now, pt_error *error);
pt_status pt_history_redo(pt_history *history, pt_snapshot *now, pt_error *error);

#endif
