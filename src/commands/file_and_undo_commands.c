/* Opening, saving, exporting and recovering. */
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "editor/files.h"
#include "os/user_folders.h"

static pt_status open_file(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_document *opened = NULL;
    if (pt_load(pt_call_text(call, 0), &editor->load, &opened, call->error) != PT_OK) {
        return call->error->status;
    }
    const bool leaves_work = pt_open_documents_have_unsaved_edits(&editor->work);
    const pt_status status = pt_editor_open(editor, opened, NULL, call->error);
    if (status == PT_OK) {
        const bool is_motion = pt_count(opened->objects[0].bindings) == 0 && pt_count(opened->actions) > 0;
        pt_report(&editor->hooks.notices, "Opened %s%s%s", pt_call_text(call, 0),
                  leaves_work ? "; undo goes back to the unsaved work" : "",
                  is_motion ? ". To put it on your character, undo and :retarget it" : "");
    }
    pt_block_release(opened);
    return status;
}

static pt_status import(const pt_call *call)
{
    return pt_import_file(pt_call_text(call, 0), &call->editor->load, &call->editor->document,
                          call->editor->object, call->error);
}

/* Only a plain save builds on what is in the draft's own file. An export to that file, and a forced save,
 * replace it as they would another's document. */
typedef enum write_mode { SAVE, FORCED_SAVE, EXPORT } write_mode;

static pt_status write_file(const pt_call *call, const char *path, write_mode mode)
{
    pt_open_document *draft = pt_editor_sync_open_document(call->editor);
    const char *whole = pt_path_canonical(path);
    if (!whole) {
        return pt_fail_memory(call->error);
    }
    const char *own = pt_open_document_save_path(draft);
    const bool is_own = own && strcmp(own, whole) == 0;
    const pt_file_version last_seen =
        is_own && mode == SAVE ? pt_open_document_base_version(draft) : PT_NO_FILE;

    /* Said first, so that word of a backup is what stays on the screen. */
    pt_report(&call->editor->hooks.notices, "%s %s", mode == EXPORT ? "Wrote" : "Saved", path);
    const pt_status status = pt_editor_export(call->editor, path, last_seen, call->error);
    if (status == PT_OK && (is_own || mode != EXPORT)) {
        pt_open_document_mark_saved(draft, pt_block_retain(whole));
    }
    pt_block_release(whole);
    return status;
}

static pt_status save_document(const pt_call *call, write_mode mode)
{
    const char *given = call->count ? pt_call_text(call, 0)
                                    : pt_open_document_save_path(pt_editor_sync_open_document(call->editor));
    const char *dot = given ? strrchr(given, '.') : NULL;
    const bool has_extension = dot && !strchr(dot, '/');
    if (!given || !*given || (has_extension && !pt_text_ends_with(given, ".posetty"))) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "save needs a name that ends in .posetty; `export` writes other formats");
    }
    pt_buffer path = {0};
    pt_buffer_printf(&path, "%s%s", given, has_extension ? "" : ".posetty");
    const pt_status status =
        path.failed ? pt_fail_memory(call->error) : write_file(call, pt_buffer_text(&path), mode);
    pt_buffer_release(&path);
    return status;
}

static pt_status save(const pt_call *call)
{
    return save_document(call, SAVE);
}

static pt_status force_save(const pt_call *call)
{
    return save_document(call, FORCED_SAVE);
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
    return write_file(call, pt_call_text(call, 0), EXPORT);
}

static pt_status recover(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_document *recovered = NULL;
    pt_journal_search found;
    pt_status status = pt_recover_journal(editor->document->path, &editor->work, &editor->load, &recovered,
                                          &found, call->error);
    if (status == PT_OK) {
        status = pt_editor_open(editor, recovered, &found, call->error);
    }
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Recovered the unsaved edits");
    }
    pt_block_release(recovered);
    return status;
}

static pt_status discard_journal(const pt_call *call)
{
    const pt_journal_search found =
        pt_open_documents_find_other_journals(&call->editor->work, call->editor->document->path);
    if (found.count == 0 || found.in_use || unlink(found.path) != 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "no earlier poser has left unsaved edits of this file");
    }
    pt_report(&call->editor->hooks.notices, "Discarded them%s", found.count > 1 ? "; there are more" : "");
    return PT_OK;
}

const pt_command pt_file_commands[] = {
    {"open", "FILE", "Open a model or a document in place of this one. It can be undone.", open_file},
    {"import", "FILE", "Add a file's actions or its object, as a later file on the command line does.",
     import},
    {"save", "[FILE]", "Write everything as x.posetty; with no name, where it was last saved.", save},
    {"w", "[FILE]", "Short for save.", save},
    {"w!", "[FILE]", "Save although the file has changed on disk, and keep that one as a backup.",
     force_save},
    {"wq", "[FILE]", "Save and quit.", save_and_quit},
    {"export", "FILE", "Write x.glb or x.vrm, the current action as x.bvh, or the posed mesh as x.obj.",
     export_model},
    {"recover", "", "Bring back the unsaved edits that an earlier poser left of this file.", recover},
    {"recover discard", "", "Throw away the unsaved edits that an earlier poser left of this file.",
     discard_journal},
    {0},
};
