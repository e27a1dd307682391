/* Unsaved work, kept on disk as it is made so that a dropped connection or a crash loses nothing. Each
 * poser has a journal of its own under $XDG_STATE_HOME/posetty, which is locked while the poser runs, and
 * named after the open file. */
#ifndef PT_EDITOR_JOURNAL_H
#define PT_EDITOR_JOURNAL_H

#include <time.h>

#include "io/document/archive.h"

/* A zeroed journal has no file. */
typedef struct pt_journal {
    char *path;
    int descriptor;
    pt_archive_writer writer;
    size_t size, first_size;     /* bytes */
    const pt_document *recorded; /* owned: the last version written, with its view state */
} pt_journal;

/* The numbers in a journal's name by which the journal is found from a file. `folder` and `version` outlast a
 * rename. */
typedef struct pt_journal_keys {
    uint64_t path;
    uint64_t folder;         /* a hash of the folder's identity and the file's name; 0 if unknown */
    pt_file_version version; /* that the edits build on */
} pt_journal_keys;

/* The keys of a file as it is now, by its pt_source_name. */
pt_journal_keys pt_journal_keys_of(const char *file);

/* The keys of the file that was opened, and of the file last saved, which are zeroed until a save. */
typedef struct pt_journal_origin {
    pt_journal_keys opened, saved;
} pt_journal_origin;

/* Brings the journal's file up to date with a document that includes its view state. */
pt_status pt_journal_write(pt_journal *journal, const pt_document *document, const pt_journal_origin *origin,
                           pt_error *error);

/* Both zero the journal. Closing leaves its file on disk, and discarding deletes the file. */
void pt_journal_close(pt_journal *journal);
void pt_journal_discard(pt_journal *journal);

/* The journals of a file. */
typedef struct pt_journal_search {
    int count;
    char path[4096]; /* of the newest journal that no poser is using, or else of the newest */
    time_t written;
    bool in_use;
    bool is_outdated; /* the file has changed since the edits began */
} pt_journal_search;

/* Passes over the journals for which `is_own` is true. */
pt_journal_search pt_journal_find(const char *file, bool (*is_own)(const void *context, const char *path),
                                  const void *context);

#endif
