/* The one serializer, behind both .posetty documents and the poser's journals: a header, then a record for
 * each block, with the document's own last. A journal goes on with the blocks that each edit changed.
 * docs/documents.md has the format. */
#ifndef PT_ARCHIVE_H
#define PT_ARCHIVE_H

#include "base/buffer.h"
#include "io/load.h"

#define PT_DOCUMENT_MAGIC "\211posetty\r\n\032d"
#define PT_JOURNAL_MAGIC "\211posetty\r\n\032j"

enum {
    PT_MAGIC_SIZE = 12,
    PT_ARCHIVE_VERSION = 5, /* goes up whenever an older release would miss something in a file */
};

typedef struct pt_archive_entry {
    const void *block; /* owned, so that it neither changes nor has its address used again */
    int record;        /* counted from 1 */
} pt_archive_entry;

/* Remembers which blocks are in the file. A zeroed one has written nothing. */
typedef struct pt_archive_writer {
    pt_archive_entry *entries; /* open hashing */
    int capacity, count;
    int record_count;
} pt_archive_writer;

void pt_archive_writer_release(pt_archive_writer *writer);

/* Appends the blocks of the document that are not in the file yet, after a header if there are none. After a
 * failure the writer is good only for releasing. */
pt_status pt_archive_write(pt_archive_writer *writer, const char *magic, const pt_document *document,
                           pt_buffer *out, pt_error *error);

bool pt_archive_recognise(const pt_source *source);

/* A journal may end in the middle of an edit, which is then left out. Other damage after its first
 * document is a warning, and any else an error. */
pt_status pt_archive_read(const pt_source *source, const pt_document **document, pt_error *error);

#endif
