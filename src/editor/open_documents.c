#include "editor/open_documents.h"

#include <string.h>
#include <unistd.h>

#include "base/text.h"

static const pt_block_type entries_type =
    PT_BLOCK_TYPE(pt_open_document, offsetof(pt_open_document, source), offsetof(pt_open_document, latest),
                  offsetof(pt_open_document, saved.document), offsetof(pt_open_document, saved.actions),
                  offsetof(pt_open_document, saved_path), offsetof(pt_open_document, recovered.document),
                  offsetof(pt_open_document, recovered.actions), offsetof(pt_open_document, recovered_path));

static void release_checkpoint(pt_document_checkpoint *checkpoint)
{
    pt_block_release(checkpoint->document);
    pt_block_release(checkpoint->actions);
    *checkpoint = (pt_document_checkpoint){0};
}

/* Zeroed if memory runs out, so that the document then counts as unsaved. */
static pt_document_checkpoint create_checkpoint(const pt_document *document)
{
    pt_document_checkpoint checkpoint = {.document = pt_block_retain(document),
                                         .actions =
                                             document->actions ? pt_block_weak(document->actions) : NULL};
    pt_document *copy = pt_document_edit(&checkpoint.document);
    if (!copy || (copy->actions && !checkpoint.actions)) {
        release_checkpoint(&checkpoint);
        return checkpoint;
    }
    pt_block_release(copy->actions);
    copy->actions = NULL;
    return checkpoint;
}

static bool matches_checkpoint(const pt_document *document, const pt_document_checkpoint *checkpoint,
                               bool (*same)(const pt_document *, const pt_document *))
{
    if (!checkpoint->document || (checkpoint->actions && !*checkpoint->actions)) {
        return false;
    }
    pt_document earlier = *checkpoint->document;
    earlier.actions = checkpoint->actions ? *checkpoint->actions : NULL;
    return same(&earlier, document);
}

void pt_open_documents_release(pt_open_documents *documents)
{
    for (int i = 0; i < pt_count(documents->list); i++) {
        pt_journal_close(&documents->list[i].journal);
    }
    pt_block_release(documents->list);
    *documents = (pt_open_documents){0};
}

pt_status pt_open_documents_add(pt_open_documents *documents, const pt_document *document,
                                const pt_journal_search *recovered, pt_error *error)
{
    const int count = pt_count(documents->list);
    pt_open_document *list = pt_block_resize(documents->list, &entries_type, count + 1);
    if (!list) {
        return pt_fail_memory(error);
    }
    documents->list = list;
    list[count] = (pt_open_document){
        .source = pt_block_retain(document->path),
        .latest = pt_block_retain(document),
        .saved = recovered ? (pt_document_checkpoint){0} : create_checkpoint(document),
        .recovered = recovered ? create_checkpoint(document) : (pt_document_checkpoint){0},
        .recovered_path = recovered && !recovered->in_use ? pt_block_from_text(recovered->path) : NULL,
        .view_state = document->view_state,
        .origin.opened = pt_journal_keys_of(document->path ? document->path : ""),
    };
    if (recovered && recovered->is_outdated) {
        list[count].origin.opened.version = PT_UNKNOWN_FILE_VERSION;
    }
    return PT_OK;
}

pt_open_document *pt_open_documents_update(pt_open_documents *documents, const pt_document *document,
                                           const pt_view_state *view_state)
{
    for (int i = pt_count(documents->list) - 1; i >= 0; i--) {
        pt_open_document *opened = &documents->list[i];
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

static void delete_recovered_journal(pt_open_document *opened)
{
    if (opened->recovered_path) {
        unlink(opened->recovered_path);
    }
    pt_block_release(opened->recovered_path);
    opened->recovered_path = NULL;
}

void pt_open_document_mark_saved(pt_open_document *opened, const char *path)
{
    if (path != opened->saved_path) {
        opened->origin.saved = pt_journal_keys_of(path);
    }
    release_checkpoint(&opened->saved);
    pt_block_release(opened->saved_path);
    opened->saved = create_checkpoint(opened->latest);
    opened->saved_path = path;
    opened->has_dropped_saved_edits = false;
    delete_recovered_journal(opened);
    pt_journal_discard(&opened->journal);
}

void pt_open_document_note_dropped_edits(pt_open_document *opened, const pt_object *object)
{
    const pt_object *saved = opened->saved.document ? opened->saved.document->objects : NULL;
    for (int index = 0; index < pt_count(saved); index++) {
        for (int i = 0; i < pt_count(saved[index].edits); i++) {
            const pt_curve *edit = &saved[index].edits[i];
            const pt_curve *dropped = pt_curves_find(object->edits, edit->path);
            opened->has_dropped_saved_edits |=
                dropped &&
                pt_schema_blocks_equal(&pt_floats_schema, dropped->values, edit->values, PT_IGNORE_VIEWS);
        }
    }
}

void pt_open_document_mark_settings_saved(pt_open_document *opened)
{
    pt_document *saved = opened->saved.document ? pt_document_edit(&opened->saved.document) : NULL;
    if (saved) {
        saved->settings = opened->latest->settings;
        pt_text_link_assign(&saved->caption, opened->latest->caption);
        const uint8_t *font = pt_block_retain(opened->latest->font);
        pt_block_release(saved->font);
        saved->font = font;
    }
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
    return !matches_checkpoint(opened->latest, &opened->saved, pt_document_same_content);
}

bool pt_open_documents_have_unsaved_edits(const pt_open_documents *documents)
{
    bool unsaved = false;
    for (int i = 0; i < pt_count(documents->list); i++) {
        unsaved |= is_unsaved(&documents->list[i]);
    }
    return unsaved;
}

static pt_status write_journal(pt_open_document *opened, pt_error *error)
{
    if (!is_unsaved(opened)) {
        pt_journal_discard(&opened->journal);
        return PT_OK;
    }
    const pt_document *with_view_state = pt_document_with_view_state(opened->latest, &opened->view_state);
    const pt_status status = with_view_state
                                 ? pt_journal_write(&opened->journal, with_view_state, &opened->origin, error)
                                 : pt_fail_memory(error);
    pt_block_release(with_view_state);
    if (status == PT_OK &&
        matches_checkpoint(opened->latest, &opened->recovered, pt_document_same_but_for_settings)) {
        delete_recovered_journal(opened);
    }
    return status;
}

pt_status pt_open_documents_write_journals(pt_open_documents *documents, pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; i < pt_count(documents->list); i++) {
        status = write_journal(&documents->list[i], error) == PT_OK ? status : error->status;
    }
    return status;
}

void pt_open_documents_discard_journals(pt_open_documents *documents)
{
    for (int i = 0; i < pt_count(documents->list); i++) {
        delete_recovered_journal(&documents->list[i]);
        pt_journal_discard(&documents->list[i].journal);
    }
}

static bool is_own_journal(const void *context, const char *path)
{
    const pt_open_documents *documents = context;
    bool own = false;
    for (int i = 0; i < pt_count(documents->list); i++) {
        own |= documents->list[i].journal.path && strcmp(documents->list[i].journal.path, path) == 0;
    }
    return own;
}

pt_journal_search pt_open_documents_find_other_journals(const pt_open_documents *documents, const char *file)
{
    return pt_journal_find(file, is_own_journal, documents);
}
