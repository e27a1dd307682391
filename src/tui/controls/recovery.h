/* Crash recovery as the user sees it: writing the journal, offering an earlier journal, and the last word on
 * exit. */
#ifndef PT_TUI_CONTROLS_RECOVERY_H
#define PT_TUI_CONTROLS_RECOVERY_H

#include "editor/editor.h"
#include "tui/controls/message.h"

typedef struct pt_recovery {
    bool is_offered;     /* an earlier run left unsaved edits of this file */
    bool journal_failed; /* the last write failed, and the user has been told */
} pt_recovery;

/* Call it once the command line's commands have run. Tells the user of unsaved edits that can be recovered.
 */
void pt_recovery_start(pt_recovery *recovery, pt_editor *editor, pt_message *message);

/* Withdraws the offer once the edits have been recovered or discarded. */
void pt_recovery_update_offer(pt_recovery *recovery, pt_editor *editor);

/* A failure becomes the message, once. */
void pt_recovery_write_journal(pt_recovery *recovery, pt_editor *editor, pt_message *message);

/* Keeps or discards the unsaved edits, as `quit` was told, and says so on standard error if anyone can read
 * it. */
void pt_recovery_finish(pt_editor *editor, bool has_terminal);

#endif
