#include "command/work.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"

static const pt_block_type drafts_type =
    PT_BLOCK_TYPE(pt_draft, offsetof(pt_draft, source), offsetof(pt_draft, latest), offsetof(pt_draft, saved),
                  offsetof(pt_draft, saved_path), offsetof(pt_draft, found), offsetof(pt_draft, found_path));

void pt_work_release(pt_work *work)
{
    for (int i = 0; i < pt_count(work->drafts); i++) {
        pt_journal_close(&work->drafts[i].journal);
    }
    pt_block_release(work->drafts);
    *work = (pt_work){0};
}

pt_status pt_work_begin(pt_work *work, const pt_document *document, const pt_journal_search *recovered,
                        pt_error *error)
{
    const int count = pt_count(work->drafts);
    pt_draft *drafts = pt_block_resize(work->drafts, &drafts_type, count + 1);
    if (!drafts) {
        return pt_fail_memory(error);
    }
    work->drafts = drafts;
    drafts[count] = (pt_draft){
        .source = pt_block_share(document->path),
        .latest = pt_block_share(document),
        .saved = recovered ? NULL : pt_block_share(document),
        .found = recovered ? pt_block_share(document) : NULL,
        .found_path = recovered && !recovered->in_use ? pt_block_from_text(recovered->path) : NULL,
        .bookmark = document->bookmark,
        .origin.opened = pt_journal_keys_of(document->path ? document->path : ""),
        .saved_bookmark = document->bookmark,
    };
    if (recovered && recovered->is_outdated) {
        drafts[count].origin.opened.version = PT_LOST_VERSION;
    }
    return PT_OK;
}

pt_draft *pt_work_see(pt_work *work, const pt_document *document, const pt_bookmark *bookmark)
{
    for (int i = pt_count(work->drafts) - 1; i >= 0; i--) {
        pt_draft *draft = &work->drafts[i];
        if (draft->source == document->path) {
            pt_block_share(document);
            pt_block_release(draft->latest);
            draft->latest = document;
            draft->bookmark = *bookmark;
            return draft;
        }
    }
    return NULL;
}

static void remove_found_journal(pt_draft *draft)
{
    if (draft->found_path) {
        unlink(draft->found_path);
    }
    pt_block_release(draft->found_path);
    draft->found_path = NULL;
}

void pt_draft_mark_saved(pt_draft *draft, const char *path)
{
    if (path != draft->saved_path) {
        draft->origin.saved = pt_journal_keys_of(path);
    }
    pt_block_release(draft->saved);
    pt_block_release(draft->saved_path);
    draft->saved = pt_block_share(draft->latest);
    draft->saved_bookmark = draft->bookmark;
    draft->saved_path = path;
    remove_found_journal(draft);
    pt_journal_discard(&draft->journal);
}

const char *pt_draft_save_path(const pt_draft *draft)
{
    if (draft->saved_path) {
        return draft->saved_path;
    }
    return pt_text_ends_with(draft->source, ".posetty") ? draft->source : NULL;
}

pt_file_version pt_draft_last_seen(const pt_draft *draft)
{
    const pt_file_version version =
        draft->saved_path ? draft->origin.saved.version : draft->origin.opened.version;
    return version == PT_NO_FILE ? PT_LOST_VERSION : version;
}

static bool is_unsaved(const pt_draft *draft)
{
    return !draft->saved || !pt_document_same_work(draft->saved, draft->latest) ||
           !pt_bookmark_same_work(&draft->saved_bookmark, &draft->bookmark);
}

bool pt_work_is_unsaved(const pt_work *work)
{
    bool unsaved = false;
    for (int i = 0; i < pt_count(work->drafts); i++) {
        unsaved |= is_unsaved(&work->drafts[i]);
    }
    return unsaved;
}

static pt_status keep_draft(pt_draft *draft, pt_error *error)
{
    if (!is_unsaved(draft)) {
        pt_journal_discard(&draft->journal);
        return PT_OK;
    }
    const pt_document *marked = pt_document_marked(draft->latest, &draft->bookmark);
    const pt_status status =
        marked ? pt_journal_keep(&draft->journal, marked, &draft->origin, error) : pt_fail_memory(error);
    pt_block_release(marked);
    if (status == PT_OK && draft->found && pt_document_same_work(draft->found, draft->latest)) {
        remove_found_journal(draft);
    }
    return status;
}

pt_status pt_work_keep(pt_work *work, pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; i < pt_count(work->drafts); i++) {
        status = keep_draft(&work->drafts[i], error) == PT_OK ? status : error->status;
    }
    return status;
}

void pt_work_discard(pt_work *work)
{
    for (int i = 0; i < pt_count(work->drafts); i++) {
        remove_found_journal(&work->drafts[i]);
        pt_journal_discard(&work->drafts[i].journal);
    }
}

static bool is_own(const void *context, const char *path)
{
    const pt_work *work = context;
    bool own = false;
    for (int i = 0; i < pt_count(work->drafts); i++) {
        own |= work->drafts[i].journal.path && strcmp(work->drafts[i].journal.path, path) == 0;
    }
    return own;
}

pt_journal_search pt_work_find_others(const pt_work *work, const char *file)
{
    return pt_journal_find(file, is_own, work);
}
