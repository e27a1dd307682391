/* Unsaved work, kept on disk as it is made so that a dropped connection or a crash loses none of it. Each
 * poser has a journal of its own under $XDG_STATE_HOME/posetty, locked while it lives, and named after the
 * file at hand. */
#ifndef PT_JOURNAL_H
#define PT_JOURNAL_H

#include <time.h>

#include "io/document/archive.h"

/* A zeroed one has no file. */
typedef struct pt_journal {
    char *path;
    int descriptor;
    pt_archive_writer writer;
    size_t size, first_size;     /* bytes */
    const pt_document *recorded; /* owned: the last that was written, with its bookmark */
} pt_journal;

/* Brings the file up to date with a document that has its bookmark. It can then be found by the document's
 * path, and by `saved_path` unless that is NULL. */
pt_status pt_journal_keep(pt_journal *journal, const pt_document *marked, const char *saved_path,
                          pt_error *error);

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

/* Passes over those for which `is_own` is true. */
pt_journal_search pt_journal_find(const char *file, bool (*is_own)(const void *context, const char *path),
                                  const void *context);

#endif
