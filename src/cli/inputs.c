#include "cli/inputs.h"

static pt_status add_file(const char *path, const pt_load_options *load, const pt_document **document,
                          pt_error *error)
{
    const pt_document *added = NULL;
    if (pt_load(path, load, &added, error) != PT_OK) {
        return error->status;
    }
    const pt_status status = pt_document_merge(document, added, error);
    if (status != PT_OK) {
        pt_error_locate(error, "%s", path);
    }
    pt_block_release(added);
    return status;
}

/* The caller releases the document, also on failure. */
static pt_status load_files(const pt_options *options, const pt_document **document, pt_error *error)
{
    pt_status status =
        pt_load(options->file_count ? options->files[0] : PT_MANNEQUIN, &options->load, document, error);
    for (int i = 1; status == PT_OK && i < options->file_count; i++) {
        status = add_file(options->files[i], &options->load, document, error);
    }
    int action = PT_NO_ACTION;
    if (status != PT_OK || !options->action) {
        return status;
    }
    if (pt_document_find_action(*document, options->action, &action, error) != PT_OK) {
        return error->status;
    }
    pt_object *character = pt_document_edit_object(document, PT_CHARACTER);
    if (!character) {
        return pt_fail_memory(error);
    }
    character->action = action;
    return PT_OK;
}

pt_status pt_inputs_open(const pt_options *options, pt_pool *pool, pt_editor *editor, pt_error *error)
{
    const pt_document *document = NULL;
    *editor = (pt_editor){0};
    pt_status status = load_files(options, &document, error);
    if (status == PT_OK) {
        status = pt_editor_init(editor, document, pool, error);
    }
    editor->time = pt_maxf(options->time, 0);
    editor->settings = options->settings;
    pt_block_release(document);
    return status;
}
