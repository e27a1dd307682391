/* Undo, help and leaving. */
#include "editor/editor.h"

/* The selection stays, unless the step was made on another object or its indices mean other bones there. So
 * does the camera, unless the step leads to another file. */
static pt_status travel(const pt_call *call, bool back)
{
    pt_editor *editor = call->editor;
    pt_snapshot reached = pt_editor_snapshot(editor, NULL);
    if ((back ? pt_history_undo : pt_history_redo)(&editor->history, &reached, call->error) != PT_OK) {
        return call->error->status;
    }
    const bool is_other_file = reached.document->path != editor->document->path;
    pt_snapshot wanted = reached;
    if (reached.object == editor->object &&
        reached.document->objects[reached.object].armature == pt_editor_object(editor)->armature) {
        wanted.joint = editor->joint;
        wanted.marks = editor->marks;
    }
    if (!is_other_file) {
        wanted.settings.orbit = editor->settings.orbit;
    }
    call->undo->manages_history = true;
    pt_drag_release(&editor->drag);
    pt_editor_restore(editor, &wanted);
    pt_block_release_links(&pt_snapshots_type, &reached);
    pt_report(&editor->hooks.notices, "%s: %s", back ? "Undone" : "Redone", reached.command);
    return is_other_file ? pt_editor_reset_for_object(editor, call->error) : PT_OK;
}

static pt_status undo(const pt_call *call)
{
    return travel(call, true);
}

static pt_status redo(const pt_call *call)
{
    return travel(call, false);
}

static pt_status help(const pt_call *call)
{
    pt_buffer text = {0};
    if (pt_command_help(call->editor, pt_call_text_or(call, 0, NULL), &text, call->error) != PT_OK) {
        pt_buffer_release(&text);
        return call->error->status;
    }
    return pt_editor_print(call->editor, &text, call->error);
}

static pt_status quit(const pt_call *call)
{
    int choice = PT_QUIT_ASK;
    if (call->count > 0 && !pt_call_choice(call, pt_call_text(call, 0), "keep|discard", &choice)) {
        return call->error->status;
    }
    call->editor->quitting = true;
    call->editor->quit_mode = (pt_quit_mode)choice;
    return PT_OK;
}

static pt_status quit_discarding(const pt_call *call)
{
    call->editor->quitting = true;
    call->editor->quit_mode = PT_QUIT_DISCARD;
    return PT_OK;
}

const pt_command pt_general_commands[] = {
    {"undo", "", "Take back the last edit.", undo},
    {"redo", "", "Bring back what was undone.", redo},
    {"help", "[COMMAND...]", "Describe every command, or one.", help},
    {"quit", "[keep|discard]",
     "End the commands of a run, or leave the poser, which asks about unsaved work unless told.", quit},
    {"q", "", "Short for quit.", quit},
    {"q!", "", "Short for quit discard.", quit_discarding},
    {0},
};
