/* Which edits are safe on disk. Each file that is opened or recovered adds an open document, which undo and
 * redo may leave and come back to. Each open document has its own saved state and its own journal. */
#ifndef PT_EDITOR_OPEN_DOCUMENTS_H
#define PT_EDITOR_OPEN_DOCUMENTS_H

#include "editor/journal.h"

/* An earlier state of a document, kept only to be compared with. It holds the actions weakly, so that an
 * edited capture is not in memory twice; undo revives the weak reference. Zeroed, it equals no document. */
typedef struct pt_document_checkpoint {
    const pt_document *document; /* link: without its actions */
    const void *const *actions;  /* link: a weak reference, or NULL if there were no actions */
} pt_document_checkpoint;

/* The pointers are links, or NULL. */
typedef struct pt_open_document {
    const char *source;        /* the `path` of its versions: the same block, not only the same text */
    const pt_document *latest; /* as of the last update */
    pt_view_state view_state;  /* of `latest` */

    pt_document_checkpoint saved; /* as it was opened or saved; zeroed if it was recovered */

    bool has_dropped_saved_edits; /* a move in time discarded unkeyed edits that only the saved file has */

    const char *saved_path; /* of the last `save` */

    pt_document_checkpoint recovered; /* as it was recovered; zeroed if it was opened */
    const char *recovered_path; /* of that journal, which is deleted once its edits are safe elsewhere */

    pt_journal_origin origin;
    pt_journal journal;
} pt_open_document;

/* A zeroed list is empty. */
typedef struct pt_open_documents {
    pt_open_document *list; /* a block */
} pt_open_documents;

/* The journals stay on disk. */
void pt_open_documents_release(pt_open_documents *documents);

/* For a document that has just been opened, or recovered from a journal. */
pt_status pt_open_documents_add(pt_open_documents *documents, const pt_document *document,
                                const pt_journal_search *recovered, pt_error *error);

/* Records the latest version of a document, and returns its entry; NULL if the document was never added. */
pt_open_document *pt_open_documents_update(pt_open_documents *documents, const pt_document *document,
                                           const pt_view_state *view_state);

/* Takes over `path`: a new block for a file that has just been written, or else the entry's `saved_path`. */
void pt_open_document_mark_saved(pt_open_document *opened, const char *path);

/* Call this before an object's unkeyed edits are discarded without being keyed. */
void pt_open_document_note_dropped_edits(pt_open_document *opened, const pt_object *object);

/* Counts the latest render settings as saved. If memory runs out, they stay unsaved. */
void pt_open_document_mark_settings_saved(pt_open_document *opened);

/* Where a bare `save` writes; NULL if `save` needs a name. */
const char *pt_open_document_save_path(const pt_open_document *opened);

/* The version of the file at pt_open_document_save_path that the edits build on. */
pt_file_version pt_open_document_base_version(const pt_open_document *opened);

bool pt_open_documents_have_unsaved_edits(const pt_open_documents *documents);

/* Brings every journal up to date. */
pt_status pt_open_documents_write_journals(pt_open_documents *documents, pt_error *error);

/* Deletes every journal, also the journals that documents were recovered from. */
void pt_open_documents_discard_journals(pt_open_documents *documents);

/* The journals of a file that are not these documents' own. */
pt_journal_search pt_open_documents_find_other_journals(const pt_open_documents *documents, const char *file);

#endif
