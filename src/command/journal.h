/* Unsaved work, kept on disk as it is made so that a dropped connection or a crash loses none of it. Each
 * poser has a journal of its own under $XDG_STATE_HOME/posetty, locked while it lives, and named after the
 * file at hand. */
#ifndef PT_JOURNAL_H
#define PT_JOURNAL_H

#include <time.h>

#include "formats/archive.h"

typedef struct pt_editor pt_editor;

/* A zeroed one has no file. */
typedef struct pt_journal {
    char *path;
    int descriptor;
    pt_archive_writer writer;
    size_t size, first_size;     /* bytes */
    const pt_document *recorded; /* owned: the last that was written, with its bookmark */
} pt_journal;

/* Brings the file up to date with the editor, or removes it if there is no unsaved work. */
pt_status pt_journal_keep(pt_journal *journal, const pt_editor *editor, pt_error *error);

/* Each leaves it with no file. The first lets the file stay. */
void pt_journal_close(pt_journal *journal);
void pt_journal_discard(pt_journal *journal);

/* The journals of a file. */
typedef struct pt_journal_search {
    int count;
    char path[4096]; /* of the newest that no poser is using, else of the newest */
    time_t written;
    bool in_use;
} pt_journal_search;

/* Passes over `own`, which may be NULL. */
pt_journal_search pt_journal_find(const char *file, const pt_journal *own);

#endif
