#include "command/loading.h"

#include "base/folders.h"
#include "ops/merge.h"

pt_status pt_import(const char *path, const pt_load_options *options, const pt_document **document,
                    int object, pt_error *error)
{
    const pt_document *added = NULL;
    if (pt_load(path, options, &added, error) != PT_OK) {
        return error->status;
    }
    const pt_object *first = &(*document)->objects[object];
    if (pt_count(first->bindings) == 0 && pt_count(added->objects[0].bindings) > 0 &&
        pt_count((*document)->actions) > 0) {
        pt_report(&options->warnings, "%s has no mesh; name %s first to play the motion on it", first->name,
                  path);
    }
    const pt_status status = pt_document_merge(document, object, added, error);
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
    if (status == PT_OK) {
        status = pt_file_guard_note(options->guard, whole, PT_INPUT_OPENED, error);
    }
    if (status == PT_OK && found->is_outdated) {
        pt_report(&options->warnings, "%s has changed since these edits began, and they lack that change",
                  file);
    }
    if (status == PT_OK && found->count > 1) {
        pt_report(&options->warnings,
                  "%s has %d journals; this is %s, and the others beside it open as documents", file,
                  found->count, found->path);
    }
    pt_block_release(whole);
    return status;
}
