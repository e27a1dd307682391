/* Which of an editor's work is safe on disk. Each time that a file is opened or recovered starts a draft,
 * which undo and redo may leave and come back to. A draft has its own saved state and its own journal. */
#ifndef PT_EDITOR_OPEN_DOCUMENTS_H
#define PT_EDITOR_OPEN_DOCUMENTS_H

#include "editor/journal.h"

/* The pointers are links, or NULL. */
typedef struct pt_open_document {
    const char *source;        /* its documents' `path`: the same block, not only the same text */
    const pt_document *latest; /* as it was last seen */
    const pt_document *saved;  /* as it was opened or saved; none if it was recovered */
    const char *saved_path;    /* of its last `save` */
    const pt_document *found;  /* as it was recovered */
    const char *found_path;   /* the journal that it came from, which goes once all in it is safe elsewhere */
    pt_view_state view_state; /* of `latest` */
    pt_journal_origin origin;
    pt_view_state saved_bookmark;
    pt_journal journal;
} pt_open_document;

/* A zeroed one has no drafts. */
typedef struct pt_open_documents {
    pt_open_document *list; /* a block */
} pt_open_documents;

/* Journals stay on disk. */
void pt_open_documents_release(pt_open_documents *work);

/* For a document that has just been opened, or recovered from a journal. */
pt_status pt_open_documents_add(pt_open_documents *work, const pt_document *document,
                                const pt_journal_search *recovered, pt_error *error);

/* Tells it the state of one draft, and returns that; NULL for a document that it has not begun. */
pt_open_document *pt_open_documents_update(pt_open_documents *work, const pt_document *document,
                                           const pt_view_state *view_state);

/* Takes over `path`: a new block for a file that has just been written, else the draft's own `saved_path`. */
void pt_open_document_mark_saved(pt_open_document *opened, const char *path);

/* Where a bare `save` writes; NULL if it needs a name. */
const char *pt_open_document_save_path(const pt_open_document *opened);

/* The version of that file that the draft builds on. */
pt_file_version pt_open_document_base_version(const pt_open_document *opened);

bool pt_open_documents_have_unsaved_edits(const pt_open_documents *work);

/* Brings every journal up to date. */
pt_status pt_open_documents_write_journals(pt_open_documents *work, pt_error *error);

/* Removes them all. */
void pt_open_documents_discard_journals(pt_open_documents *work);

/* The journals of a file that are not this editor's own. */
pt_journal_search pt_open_documents_find_other_journals(const pt_open_documents *work, const char *file);

#endif
