/* Undo and redo. A step keeps its document as a delta (base/block_delta.h) from the next, so it costs about
 * as many bytes as were changed. */
#ifndef PT_EDITOR_HISTORY_H
#define PT_EDITOR_HISTORY_H

#include "editor/keys/key_set.h"
#include "model/document.h"

/* The state of an editor that undo restores. */
typedef struct pt_snapshot {
    const pt_document *document; /* link */
    float time;
    pt_play_range play_range;
    int object, joint;
    const int *marks;                /* link */
    const pt_key_set *selected_keys; /* link */
    const char *command;             /* static: the name of the command that left this state */

} pt_snapshot;

extern const pt_block_type pt_snapshots_type;

enum { PT_HISTORY_BYTES = 256 << 20, PT_HISTORY_STEPS = 10000 };

/* Two stacks, as blocks. A zeroed history is empty. */
typedef struct pt_history {
    const struct pt_history_step *past, *future;
    const pt_document *past_base, *future_base; /* owned: what each stack's last step is a delta from */
    size_t bytes;                               /* of the past, as last counted, and of the steps since */
    size_t budget;                              /* 0 for PT_HISTORY_BYTES */
    unsigned recorded;                          /* counts the steps that were ever made */
} pt_history;

void pt_history_release(pt_history *history);

/* Adds the state before an edit, and forgets what could be redone. Past the budget of bytes or steps, the
 * oldest steps are forgotten too, but never the new step. */
pt_status pt_history_record(pt_history *history, const pt_snapshot *before, const pt_document *after,
                            pt_error *error);

/* Undo and redo replace *now with the neighbouring snapshot, whose `command` names the step. The old snapshot
 * is only borrowed, and the caller owns the links of the new snapshot. */
pt_status pt_history_undo(pt_history *history, pt_snapshot *now, pt_error *error);
pt_status pt_history_redo(pt_history *history, pt_snapshot *now, pt_error *error);

#endif
