#include "editor/open_documents.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"

static const pt_block_type drafts_type =
    PT_BLOCK_TYPE(pt_open_document, offsetof(pt_open_document, source), offsetof(pt_open_document, latest),
                  offsetof(pt_open_document, saved), offsetof(pt_open_document, saved_path),
                  offsetof(pt_open_document, found), offsetof(pt_open_document, found_path));

void pt_open_documents_release(pt_open_documents *work)
{
    for (int i = 0; i < pt_count(work->list); i++) {
        pt_journal_close(&work->list[i].journal);
    }
    pt_block_release(work->list);
    *work = (pt_open_documents){0};
}

pt_status pt_open_documents_add(pt_open_documents *work, const pt_document *document,
                                const pt_journal_search *recovered, pt_error *error)
{
    const int count = pt_count(work->list);
    pt_open_document *list = pt_block_resize(work->list, &drafts_type, count + 1);
    if (!list) {
        return pt_fail_memory(error);
    }
    work->list = list;
    list[count] = (pt_open_document){
        .source = pt_block_retain(document->path),
        .latest = pt_block_retain(document),
        .saved = recovered ? NULL : pt_block_retain(document),
        .found = recovered ? pt_block_retain(document) : NULL,
        .found_path = recovered && !recovered->in_use ? pt_block_from_text(recovered->path) : NULL,
        .view_state = document->view_state,
        .origin.opened = pt_journal_keys_of(document->path ? document->path : ""),
        .saved_bookmark = document->view_state,
    };
    if (recovered && recovered->is_outdated) {
        list[count].origin.opened.version = PT_UNKNOWN_FILE_VERSION;
    }
    return PT_OK;
}

pt_open_document *pt_open_documents_update(pt_open_documents *work, const pt_document *document,
                                           const pt_view_state *view_state)
{
    for (int i = pt_count(work->list) - 1; i >= 0; i--) {
        pt_open_document *opened = &work->list[i];
        if (opened->source == document->path) {
            pt_block_retain(document);
            pt_block_release(opened->latest);
            opened->latest = document;
            opened->view_state = *view_state;
            return opened;
        }
    }
    return NULL;
}

static void remove_found_journal(pt_open_document *opened)
{
    if (opened->found_path) {
        unlink(opened->found_path);
    }
    pt_block_release(opened->found_path);
    opened->found_path = NULL;
}

void pt_open_document_mark_saved(pt_open_document *opened, const char *path)
{
    if (path != opened->saved_path) {
        opened->origin.saved = pt_journal_keys_of(path);
    }
    pt_block_release(opened->saved);
    pt_block_release(opened->saved_path);
    opened->saved = pt_block_retain(opened->latest);
    opened->saved_bookmark = opened->view_state;
    opened->saved_path = path;
    remove_found_journal(opened);
    pt_journal_discard(&opened->journal);
}

const char *pt_open_document_save_path(const pt_open_document *opened)
{
    if (opened->saved_path) {
        return opened->saved_path;
    }
    return pt_text_ends_with(opened->source, ".posetty") ? opened->source : NULL;
}

pt_file_version pt_open_document_base_version(const pt_open_document *opened)
{
    const pt_file_version version =
        opened->saved_path ? opened->origin.saved.version : opened->origin.opened.version;
    return version == PT_NO_FILE ? PT_UNKNOWN_FILE_VERSION : version;
}

static bool is_unsaved(const pt_open_document *opened)
{
    return !opened->saved || !pt_document_same_content(opened->saved, opened->latest) ||
           !pt_view_state_same_work(&opened->saved_bookmark, &opened->view_state);
}

bool pt_open_documents_have_unsaved_edits(const pt_open_documents *work)
{
    bool unsaved = false;
    for (int i = 0; i < pt_count(work->list); i++) {
        unsaved |= is_unsaved(&work->list[i]);
    }
    return unsaved;
}

static pt_status keep_draft(pt_open_document *opened, pt_error *error)
{
    if (!is_unsaved(opened)) {
        pt_journal_discard(&opened->journal);
        return PT_OK;
    }
    const pt_document *marked = pt_document_with_view_state(opened->latest, &opened->view_state);
    const pt_status status =
        marked ? pt_journal_write(&opened->journal, marked, &opened->origin, error) : pt_fail_memory(error);
    pt_block_release(marked);
    if (status == PT_OK && opened->found && pt_document_same_content(opened->found, opened->latest)) {
        remove_found_journal(opened);
    }
    return status;
}

pt_status pt_open_documents_write_journals(pt_open_documents *work, pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; i < pt_count(work->list); i++) {
        status = keep_draft(&work->list[i], error) == PT_OK ? status : error->status;
    }
    return status;
}

void pt_open_documents_discard_journals(pt_open_documents *work)
{
    for (int i = 0; i < pt_count(work->list); i++) {
        remove_found_journal(&work->list[i]);
        pt_journal_discard(&work->list[i].journal);
    }
}

static bool is_own(const void *context, const char *path)
{
    const pt_open_documents *work = context;
    bool own = false;
    for (int i = 0; i < pt_count(work->list); i++) {
        own |= work->list[i].journal.path && strcmp(work->list[i].journal.path, path) == 0;
    }
    return own;
}

pt_journal_search pt_open_documents_find_other_journals(const pt_open_documents *work, const char *file)
{
    return pt_journal_find(file, is_own, work);
}
