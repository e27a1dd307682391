#include "commands/command.h"

#include "commands/usage.h"
#include "editor/keying.h"
#include "editor/mirroring.h"
#include "eval/bbone_bindings.h"
#include "eval/dependency_graph.h"

static bool changed_settings(const pt_editor *editor, const pt_render_settings *before)
{
    const pt_view_state old = {.look = before->look, .picture = pt_render_settings_picture(before)};
    const pt_view_state now = pt_editor_bookmark(editor);
    return !editor->reads_config && !pt_view_state_same_work(&old, &now);
}

static bool makes_step(const pt_call *call, const pt_snapshot *snapshot)
{
    const pt_editor *editor = call->editor;
    const pt_document *before = snapshot->document;
    const pt_undo_flags *undo = call->undo;
    if (undo->manages_history || undo->is_repeatable) {
        return undo->is_repeatable && !editor->merges_undo_steps;
    }
    if (changed_settings(editor, &snapshot->settings)) {
        return true;
    }
    return editor->document != before &&
           (!pt_document_same_content(before, editor->document) ||
            (!undo->changes_view_only && !pt_document_same_actions_current(before, editor->document)));
}

/* Whether the active object is the one it was, with the same armature. */
static bool has_same_rig(const pt_editor *editor, const pt_snapshot *before)
{
    return editor->object == before->object &&
           pt_editor_object(editor)->armature == before->document->objects[before->object].armature;
}

static bool changed_only_the_pose(const pt_editor *editor, const pt_snapshot *before)
{
    return editor->time == before->time && has_same_rig(editor, before) &&
           editor->document->actions == before->document->actions &&
           pt_editor_object(editor)->action == before->document->objects[editor->object].action &&
           pt_editor_object(editor)->pose != before->document->objects[editor->object].pose;
}

/* Symmetry and auto-key add to such an edit in the same step, and a drag goes on through them. */
static pt_status complete_edit(pt_editor *editor, const pt_snapshot *before, pt_error *error)
{
    const bool dragging = editor->drag.document == editor->document;
    pt_status status =
        editor->symmetric
            ? pt_editor_apply_symmetry(editor, before->document->objects[editor->object].pose, error)
            : PT_OK;
    const pt_action *action = pt_editor_action(editor);
    if (status == PT_OK && editor->autokey && pt_pose_has_edits(pt_editor_object(editor)->pose) &&
        !(action && action->strips)) {
        status = pt_editor_store_key(editor, NULL, editor->time, error);
    }
    if (dragging) {
        pt_block_release(editor->drag.document);
        editor->drag.document = pt_block_retain(editor->document);
    }
    return status;
}

/* Edit mode shows the rest position, where a change to the pose or the time would go unseen. */
static void show_pose_if_changed(pt_editor *editor, const pt_snapshot *before)
{
    const pt_object *old = &before->document->objects[before->object];
    const pt_object *object = pt_editor_object(editor);
    if (editor->mode == PT_MODE_EDIT && has_same_rig(editor, before) &&
        (editor->time != before->time || object->pose != old->pose || object->action != old->action)) {
        editor->mode = PT_MODE_POSE;
    }
}

static pt_status follow_up(const pt_call *call, const pt_snapshot *before)
{
    show_pose_if_changed(call->editor, before);
    if (call->undo->manages_history || call->editor->document == before->document) {
        return PT_OK;
    }
    if (pt_graph_check(call->editor->document, call->error) != PT_OK ||
        (!pt_document_same_content(before->document, call->editor->document) &&
         pt_graph_check_other_actions(call->editor->document, call->error) != PT_OK)) {
        return call->error->status;
    }
    if ((changed_only_the_pose(call->editor, before) &&
         complete_edit(call->editor, before, call->error) != PT_OK) ||
        pt_document_refresh_segments(&call->editor->document, call->error) != PT_OK) {
        return call->error->status;
    }
    if (pt_count(call->editor->document->objects) > 1 && !call->undo->changes_view_only &&
        !pt_document_claim_actions(&call->editor->document, call->editor->object)) {
        return pt_fail_memory(call->error);
    }
    return pt_document_refresh_strips(&call->editor->document, call->error);
}

/* Holding a second reference makes the command's first write copy the document, so going back is dropping the
 * copy. */
static pt_status run_as_one_step(const pt_command *command, const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_snapshot before = pt_editor_snapshot(editor, command->name);
    pt_block_retain_links(&pt_snapshots_type, &before);
    pt_editor_sync_open_document(editor); /* the command may leave it for another */
    pt_status status = command->run(call);
    if (status == PT_OK) {
        status = follow_up(call, &before);
    }
    if (status == PT_OK && makes_step(call, &before)) {
        status = pt_history_record(&editor->history, &before, editor->document, call->error);
    }
    if (status != PT_OK) {
        pt_editor_restore(editor, &before);
    }
    pt_block_release_links(&pt_snapshots_type, &before);
    return status;
}

/* "action copy" is no whole command, but may choose an action of that name. Whether it did. */
static bool run_on_name(pt_editor *editor, const char *line, pt_words *words)
{
    words->list[1].quoted = true;
    const pt_command_group *group = NULL;
    const pt_command *command = pt_command_find(editor, words, &group);
    if (!command) {
        return false;
    }
    pt_error ignored;
    pt_call call = {.editor = editor,
                    .context = group->context,
                    .line = line,
                    .undo = &(pt_undo_flags){0},
                    .error = &ignored};
    return pt_command_bind(command, words, &call) == PT_OK && run_as_one_step(command, &call) == PT_OK;
}

static pt_status run_words(pt_editor *editor, const char *line, pt_words *words, pt_error *error)
{
    const pt_command_group *group = NULL;
    const pt_command *command = pt_command_find(editor, words, &group);
    if (!command) {
        return pt_command_fail_unknown(editor, words->list[0].text, error);
    }
    pt_call call = {.editor = editor,
                    .context = group->context,
                    .line = line,
                    .undo = &(pt_undo_flags){0},
                    .error = error};
    const pt_status status = pt_command_bind(command, words, &call);
    if (status == PT_OK) {
        return run_as_one_step(command, &call);
    }
    const bool is_bare_name = words->count == 2 && pt_command_match(command, words) == 2;
    return is_bare_name && run_on_name(editor, line, words) ? PT_OK : status;
}

pt_status pt_command_run(pt_editor *editor, const char *line, pt_error *error)
{
    pt_words words;
    pt_status status = pt_words_split(line, &words, error);
    if (status == PT_OK && words.count > 0) {
        status = run_words(editor, line, &words, error);
    }
    pt_words_release(&words);
    return status;
}
