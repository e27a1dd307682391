#include "cli/inputs.h"

#include "command/files.h"

/* The caller releases the document, also on failure. */
static pt_status load_files(const pt_options *options, const pt_document **document, pt_journal_search *found,
                            pt_error *error)
{
    const char *first = options->file_count ? options->files[0] : PT_MANNEQUIN;
    if (options->recover) {
        /* The journal has what the later files added. */
        return pt_recover(first, NULL, &options->load, document, found, error);
    }
    pt_status status = pt_load(first, &options->load, document, error);
    for (int i = 1; status == PT_OK && i < options->file_count; i++) {
        status = pt_import(options->files[i], &options->load, document, error);
    }
    return status;
}

static pt_status choose_action(pt_editor *editor, const char *name, pt_error *error)
{
    int action = PT_NO_ACTION;
    if (pt_document_find_action(editor->document, name, &action, error) != PT_OK) {
        return error->status;
    }
    return pt_document_play(&editor->document, action, error);
}

pt_status pt_inputs_open(const pt_options *options, pt_pool *pool, pt_editor *editor, pt_error *error)
{
    const pt_document *document = NULL;
    pt_journal_search found = {0};
    *editor = (pt_editor){0};
    pt_status status = load_files(options, &document, &found, error);
    if (status == PT_OK) {
        status = pt_editor_init(editor, document, pool, error);
    }
    pt_block_release(document);
    if (status != PT_OK) {
        return status;
    }
    pt_document *own = options->skinning >= 0 ? pt_document_edit(&editor->document) : NULL;
    if (own) {
        own->skinning = (pt_skinning)options->skinning;
    } else if (options->skinning >= 0) {
        return pt_fail_memory(error);
    }
    if (options->recover) {
        pt_editor_mark_recovered(editor, &found);
    }
    const pt_orbit orbit = editor->settings.orbit;
    editor->settings = options->settings;
    editor->settings.orbit = orbit;
    editor->load = options->load;

    /* A document's unkeyed edits belong to its own action and time. */
    if (options->action || options->time >= 0) {
        editor->time = pt_maxf(options->time, 0);
        status = pt_editor_drop_edits(editor, error);
    }
    return status == PT_OK && options->action ? choose_action(editor, options->action, error) : status;
}
