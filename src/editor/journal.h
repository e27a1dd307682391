/* Unsaved work, kept on disk as it is made so that a dropped connection or a crash loses none of it. Each
 * poser has a journal of its own under $XDG_STATE_HOME/posetty, locked while it lives, and named after the
 * file at hand. */
#ifndef PT_EDITOR_JOURNAL_H
#define PT_EDITOR_JOURNAL_H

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

/* The numbers in a journal's name by which it is found from a file. The last two outlast a rename. */
typedef struct pt_journal_keys {
    uint64_t path;
    uint64_t place;          /* the folder's identity with the file's name; 0 where folders have none */
    pt_file_version version; /* that the edits build on */
} pt_journal_keys;

/* Of a file as it is now, by its pt_source_name. */
pt_journal_keys pt_journal_keys_of(const char *file);

/* The file that was opened, and the one last saved, which is zeroed until then. */
typedef struct pt_journal_origin {
    pt_journal_keys opened, saved;
} pt_journal_origin;

/* Brings the file up to date with a document that has its bookmark. */
pt_status pt_journal_write(pt_journal *journal, const pt_document *marked, const pt_journal_origin *origin,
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
    bool is_outdated; /* the file has changed since the edits began */
} pt_journal_search;

/* Passes over those for which `is_own` is true. */
pt_journal_search pt_journal_find(const char *file, bool (*is_own)(const void *context, const char *path),
                                  const void *context);

#endif
