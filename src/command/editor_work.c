/* Which of an editor's work is safe on disk. */
#include <unistd.h>

#include "command/editor.h"
#include "formats/export.h"

const pt_document *pt_editor_marked_document(const pt_editor *editor)
{
    pt_document *marked = pt_block_edit(pt_block_share(editor->document));
    if (!marked) {
        pt_block_release(editor->document);
        return NULL;
    }
    marked->bookmark = (pt_bookmark){true, editor->time, editor->joint, editor->settings.orbit};
    return marked;
}

pt_status pt_editor_export(const pt_editor *editor, const char *path, pt_error *error)
{
    const pt_document *marked = pt_editor_marked_document(editor);
    const pt_export_request request = {path, editor->time, editor->settings.fps, editor->load.warnings};
    const pt_status status = marked ? pt_export(marked, &request, error) : pt_fail_memory(error);
    pt_block_release(marked);
    return status;
}

bool pt_editor_has_unsaved_work(const pt_editor *editor)
{
    return !editor->saved || !pt_document_same_work(editor->saved, editor->document);
}

void pt_editor_mark_saved(pt_editor *editor, const char *path)
{
    pt_block_release(editor->saved);
    pt_block_release(editor->saved_path);
    editor->saved = pt_block_share(editor->document);
    editor->saved_path = path;
}

void pt_editor_mark_recovered(pt_editor *editor, const pt_journal_search *found)
{
    pt_block_release(editor->saved);
    editor->saved = NULL;
    pt_block_release(editor->recovered_path);
    editor->recovered_path = found->in_use ? NULL : pt_block_from_text(found->path);
}

pt_status pt_editor_keep_work(pt_editor *editor, pt_error *error)
{
    if (pt_journal_keep(&editor->journal, editor, error) != PT_OK) {
        return error->status;
    }
    if (editor->recovered_path) {
        unlink(editor->recovered_path);
        pt_block_release(editor->recovered_path);
        editor->recovered_path = NULL;
    }
    return PT_OK;
}
