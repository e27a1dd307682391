/* Opening, saving, exporting and recovering; undo and redo; help; and quitting. */
#include <string.h>

#include "base/text.h"
#include "commands/groups.h"
#include "commands/help.h"
#include "editor/files.h"

static pt_status open_file(const pt_call *call)
{
    return pt_editor_open_file(call->editor, pt_call_text(call, 0), call->error);
}

static pt_status import(const pt_call *call)
{
    return pt_import_file(pt_call_text(call, 0), &call->editor->load, &call->editor->document,
                          call->editor->selection.object, call->error);
}

static pt_status save_document(const pt_call *call, pt_write_mode mode)
{
    const char *own_path = pt_open_document_save_path(pt_editor_sync_open_document(call->editor));
    const char *given = pt_call_text_or(call, 0, own_path);
    const char *dot = given ? strrchr(given, '.') : NULL;
    const bool has_extension = dot && !strchr(dot, '/');
    if (!given || !*given) {
        return pt_call_fail(call, "save needs a name that ends in .posetty, as in `save hero.posetty`");
    }
    if (has_extension && !pt_text_ends_with(given, ".posetty")) {
        return pt_call_fail(call, "save needs a name that ends in .posetty; `export` writes other formats");
    }
    pt_buffer path = {0};
    pt_buffer_printf(&path, "%s%s", given, has_extension ? "" : ".posetty");
    const pt_status status =
        path.failed ? pt_fail_memory(call->error)
                    : pt_editor_write_file(call->editor, pt_buffer_text(&path), mode, call->error);
    pt_buffer_release(&path);
    return status;
}

static pt_status save(const pt_call *call)
{
    return save_document(call, PT_WRITE_SAVE);
}

static pt_status force_save(const pt_call *call)
{
    return save_document(call, PT_WRITE_FORCED_SAVE);
}

static pt_status save_and_quit(const pt_call *call)
{
    const pt_status status = save(call);
    call->editor->quitting = status == PT_OK;
    call->editor->quit_mode = PT_QUIT_ASK;
    return status;
}

static pt_status export_model(const pt_call *call)
{
    return pt_editor_write_file(call->editor, pt_call_text(call, 0), PT_WRITE_EXPORT, call->error);
}

static pt_status recover(const pt_call *call)
{
    return pt_editor_recover(call->editor, call->error);
}

static pt_status discard_journal(const pt_call *call)
{
    return pt_editor_discard_recoverable(call->editor, call->error);
}

const pt_command pt_file_commands[] = {
    {"open", "FILE", "Open a model or document in place of the current one. You can undo this.", open_file},
    {"import", "FILE",
     "Add a file's actions or its object, as naming a second file on the command line does.", import},
    {"save", "[FILE]",
     "Save everything as a .posetty document. The default is the name that it was last saved under.", save},
    {"w", "[FILE]", "Short for save.", save},
    {"w!", "[FILE]", "Save even if the file has changed on disk, and keep the changed file as a backup.",
     force_save},
    {"wq", "[FILE]", "Save and quit.", save_and_quit},
    {"export", "FILE",
     "Write the scene as x.glb or x.vrm, the current action as x.bvh, or the posed mesh as x.obj.",
     export_model},
    {"recover", "", "Restore this file's unsaved edits from an earlier run of the poser.", recover},
    {"recover discard", "", "Delete this file's unsaved edits from an earlier run of the poser.",
     discard_journal},
    {0},
};

static pt_status undo(const pt_call *call)
{
    call->undo->manages_history = true;
    return pt_editor_undo(call->editor, call->error);
}

static pt_status redo(const pt_call *call)
{
    call->undo->manages_history = true;
    return pt_editor_redo(call->editor, call->error);
}

static pt_status help(const pt_call *call)
{
    pt_buffer text = {0};
    if (pt_command_help(call->table, pt_call_text_or(call, 0, NULL), &text, call->error) != PT_OK) {
        pt_buffer_release(&text);
        return call->error->status;
    }
    return pt_editor_print(call->editor, &text, call->error);
}

static pt_status quit(const pt_call *call)
{
    int choice = PT_QUIT_ASK;
    if (pt_call_choice_argument(call, 0, "keep|discard", &choice) != PT_OK) {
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
    {"undo", "", "Undo the last edit.", undo},
    {"redo", "", "Redo the last undone edit.", redo},
    {"help", "[COMMAND...]", "Describe all commands, or the named command.", help},
    {"quit", "[keep|discard]",
     "Stop running commands, or leave the poser. The poser asks about unsaved work unless you say keep or "
     "discard.",
     quit},
    {"q", "", "Short for quit.", quit},
    {"q!", "", "Short for quit discard.", quit_discarding},
    {0},
};
