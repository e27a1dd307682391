#include "tui/controls/recovery.h"

#include <stdio.h>
#include <time.h>

static void offer(pt_recovery *recovery, const pt_editor *editor, pt_message *message)
{
    const pt_journal_search found =
        pt_open_documents_find_other_journals(&editor->open_documents, editor->document->path);
    recovery->is_offered = found.count > 0 && !found.in_use;
    struct tm when;
    char date[32];
    if (found.count > 0 && !message->text[0] && localtime_r(&found.written, &when) &&
        strftime(date, sizeof date, "%b %d, %H:%M", &when) > 0) {
        pt_message_show(message,
                        found.in_use ? "Another poser has unsaved edits from %s; :recover takes a copy"
                                     : "Unsaved edits from %s: :recover them, or :recover discard",
                        date);
    }
}

void pt_recovery_start(pt_recovery *recovery, pt_editor *editor, pt_message *message)
{
    pt_open_document *opened = pt_editor_sync_open_document(editor);
    if (!opened->recovered.document) {
        /* The command line can be run again, so its edits do not count as unsaved. */
        pt_open_document_mark_saved(opened, pt_block_retain(opened->saved_path));
        offer(recovery, editor, message);
    }
}

void pt_recovery_update_offer(pt_recovery *recovery, pt_editor *editor)
{
    recovery->is_offered &=
        !pt_editor_sync_open_document(editor)->recovered.document &&
        pt_open_documents_find_other_journals(&editor->open_documents, editor->document->path).count > 0;
}

void pt_recovery_write_journal(pt_recovery *recovery, pt_editor *editor, pt_message *message)
{
    pt_error error;
    const bool had_failed = recovery->journal_failed;
    pt_editor_sync_open_document(editor);
    recovery->journal_failed = pt_open_documents_write_journals(&editor->open_documents, &error) != PT_OK;
    if (recovery->journal_failed && !had_failed) {
        pt_message_show_error(message, "Edits cannot be recovered after a crash, so :save often. %.400s",
                              error.message);
    }
}

void pt_recovery_finish(pt_editor *editor, bool has_terminal)
{
    pt_error error;
    pt_editor_sync_open_document(editor);
    if (editor->quitting && editor->quit_mode == PT_QUIT_DISCARD) {
        pt_open_documents_discard_journals(&editor->open_documents);
    } else if (pt_open_documents_write_journals(&editor->open_documents, &error) != PT_OK) {
        fprintf(stderr, "posetty: the unsaved edits are lost: %s\n", error.message);
    } else if (pt_open_documents_have_unsaved_edits(&editor->open_documents) && has_terminal) {
        fprintf(stderr, "posetty: the unsaved edits are kept; --recover brings them back\n");
    }
}
