#include "editor/undo.h"

static bool is_undo_step(const pt_editor *editor, const pt_snapshot *snapshot, pt_undo_flags flags)
{
    const pt_document *before = snapshot->document;
    if (flags.manages_history || flags.is_repeatable) {
        return flags.is_repeatable && !editor->merges_undo_steps;
    }

    const bool is_same = editor->reads_config ? pt_document_same_but_for_settings(before, editor->document)
                                              : pt_document_same_content(before, editor->document);
    return !is_same ||
           (!flags.changes_view_only && !pt_document_same_actions_current(before, editor->document));
}

pt_status pt_editor_record_undo_step(pt_editor *editor, const pt_snapshot *before, pt_undo_flags flags,
                                     pt_error *error)
{
    if (!is_undo_step(editor, before, flags)) {
        return PT_OK;
    }
    return pt_history_record(&editor->history, before, editor->document, error);
}

static pt_status keep_camera(pt_editor *editor, const pt_orbit *camera, pt_error *error)
{
    pt_document *document = pt_document_edit(&editor->document);
    if (document) {
        document->settings.orbit = *camera;
    }
    return document ? PT_OK : pt_fail_memory(error);
}

static pt_status undo_or_redo(pt_editor *editor, bool is_undo, pt_error *error)
{
    pt_snapshot reached = pt_editor_snapshot(editor, NULL);
    if ((is_undo ? pt_history_undo : pt_history_redo)(&editor->history, &reached, error) != PT_OK) {
        return error->status;
    }
    const bool is_other_file = reached.document->path != editor->document->path;
    pt_snapshot wanted = reached;
    if (reached.object == editor->selection.object &&
        reached.document->objects[reached.object].armature == pt_editor_object(editor)->armature) {
        wanted.joint = editor->selection.joint;
        wanted.marks = editor->selection.marks;
    }
    const pt_orbit camera = editor->document->settings.orbit;
    pt_drag_release(&editor->drag);
    pt_editor_restore(editor, &wanted);
    pt_block_release_links(&pt_snapshots_type, &reached);
    pt_report(&editor->hooks.notices, "%s: %s", is_undo ? "Undone" : "Redone", reached.command);
    return is_other_file ? pt_editor_reset_for_object(editor, error) : keep_camera(editor, &camera, error);
}

pt_status pt_editor_undo(pt_editor *editor, pt_error *error)
{
    return undo_or_redo(editor, true, error);
}

pt_status pt_editor_redo(pt_editor *editor, pt_error *error)
{
    return undo_or_redo(editor, false, error);
}
