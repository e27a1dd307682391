/* Which of an editor's work is safe on disk. Each time that a file is opened or recovered starts a draft,
 * which undo and redo may leave and come back to. A draft has its own saved state and its own journal. */
#ifndef PT_WORK_H
#define PT_WORK_H

#include "command/journal.h"

/* The pointers are links, or NULL. */
typedef struct pt_draft {
    const char *source;        /* its documents' `path`: the same block, not only the same text */
    const pt_document *latest; /* as it was last seen */
    const pt_document *saved;  /* as it was opened or saved; none if it was recovered */
    const char *saved_path;    /* of its last `save` */
    const pt_document *found;  /* as it was recovered */
    const char *found_path; /* the journal that it came from, which goes once all in it is safe elsewhere */
    pt_bookmark bookmark;   /* of `latest` */
    pt_journal_origin origin;
    pt_bookmark saved_bookmark;
    pt_journal journal;
} pt_draft;

/* A zeroed one has no drafts. */
typedef struct pt_work {
    pt_draft *drafts; /* a block */
} pt_work;

/* Journals stay on disk. */
void pt_work_release(pt_work *work);

/* For a document that has just been opened, or recovered from a journal. */
pt_status pt_work_begin(pt_work *work, const pt_document *document, const pt_journal_search *recovered,
                        pt_error *error);

/* Tells it the state of one draft, and returns that; NULL for a document that it has not begun. */
pt_draft *pt_work_see(pt_work *work, const pt_document *document, const pt_bookmark *bookmark);

/* Takes over `path`: a new block for a file that has just been written, else the draft's own `saved_path`. */
void pt_draft_mark_saved(pt_draft *draft, const char *path);

/* Where a bare `save` writes; NULL if it needs a name. */
const char *pt_draft_save_path(const pt_draft *draft);

/* The version of that file that the draft builds on. */
pt_file_version pt_draft_last_seen(const pt_draft *draft);

bool pt_work_is_unsaved(const pt_work *work);

/* Brings every journal up to date. */
pt_status pt_work_keep(pt_work *work, pt_error *error);

/* Removes them all. */
void pt_work_discard(pt_work *work);

/* The journals of a file that are not this editor's own. */
pt_journal_search pt_work_find_others(const pt_work *work, const char *file);

#endif
