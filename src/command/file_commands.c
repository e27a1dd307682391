#include <unistd.h>

#include "base/folders.h"
#include "base/text.h"
#include "command/files.h"

pt_status pt_import(const char *path, const pt_load_options *options, const pt_document **document,
                    pt_error *error)
{
    const pt_document *added = NULL;
    if (pt_load(path, options, &added, error) != PT_OK) {
        return error->status;
    }
    const pt_status status = pt_document_merge(document, added, error);
    if (status != PT_OK) {
        pt_error_locate(error, "%s", path);
    }
    pt_block_release(added);
    return status;
}

pt_status pt_recover(const char *file, const pt_work *own, const pt_load_options *options,
                     const pt_document **document, pt_journal_search *found, pt_error *error)
{
    const char *whole = pt_source_name(file);
    if (!whole) {
        return pt_fail_memory(error);
    }
    *found = pt_work_find_others(own, whole);
    pt_status status = found->count
                           ? pt_load(found->path, options, document, error)
                           : pt_fail(error, PT_BAD_INPUT, "%s: it has no unsaved edits to recover", file);
    if (status == PT_OK) {
        status = pt_document_set_path(document, whole, error);
    }
    if (status == PT_OK && found->count > 1) {
        pt_report(&options->warnings,
                  "%s has %d journals; this is %s, and the others beside it open as documents", file,
                  found->count, found->path);
    }
    pt_block_release(whole);
    return status;
}

static pt_status open_file(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_document *opened = NULL;
    if (pt_load(pt_call_text(call, 0), &editor->load, &opened, call->error) != PT_OK) {
        return call->error->status;
    }
    const bool leaves_work = pt_work_is_unsaved(&editor->work);
    const pt_status status = pt_editor_adopt(editor, opened, NULL, call->error);
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Opened %s%s", pt_call_text(call, 0),
                  leaves_work ? "; undo goes back to the unsaved work" : "");
    }
    pt_block_release(opened);
    return status;
}

static pt_status import(const pt_call *call)
{
    return pt_import(pt_call_text(call, 0), &call->editor->load, &call->editor->document, call->error);
}

static pt_status save(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_draft *draft = pt_editor_draft(editor);
    const char *path = call->count ? pt_call_text(call, 0) : pt_draft_save_path(draft);
    if (!path || !pt_text_ends_with(path, ".posetty")) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "save needs a name that ends in .posetty; `export` writes other formats");
    }
    if (pt_editor_export(editor, path, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_report(&editor->hooks.notices, "Saved %s", path);
    pt_draft_mark_saved(draft, pt_whole_path(path));
    return PT_OK;
}

static pt_status export_model(const pt_call *call)
{
    const pt_status status = pt_editor_export(call->editor, pt_call_text(call, 0), call->error);
    if (status == PT_OK) {
        pt_report(&call->editor->hooks.notices, "Wrote %s", pt_call_text(call, 0));
    }
    return status;
}

static pt_status recover(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_document *recovered = NULL;
    pt_journal_search found;
    pt_status status =
        pt_recover(editor->document->path, &editor->work, &editor->load, &recovered, &found, call->error);
    if (status == PT_OK) {
        status = pt_editor_adopt(editor, recovered, &found, call->error);
    }
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Recovered the unsaved edits");
    }
    pt_block_release(recovered);
    return status;
}

static pt_status discard_journal(const pt_call *call)
{
    const pt_journal_search found = pt_work_find_others(&call->editor->work, call->editor->document->path);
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
    {"export", "FILE", "Write x.glb, the current action as x.bvh, or the posed mesh as x.obj.", export_model},
    {"recover", "", "Bring back the unsaved edits that an earlier poser left of this file.", recover},
    {"recover discard", "", "Throw those edits away.", discard_journal},
    {0},
};
