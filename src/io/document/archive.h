/* The one serializer, behind both .posetty documents and the poser's journals: a header, then a record for
 * each block, with the document's own last. A journal goes on with the blocks that each edit changed.
 * docs/documents.md has the format. */
#ifndef PT_IO_DOCUMENT_ARCHIVE_H
#define PT_IO_DOCUMENT_ARCHIVE_H

#include "base/buffer.h"
#include "base/pointer_map.h"
#include "io/common/export_request.h"
#include "io/common/source.h"

#define PT_DOCUMENT_MAGIC "\211posetty\r\n\032d"
#define PT_JOURNAL_MAGIC "\211posetty\r\n\032j"
#define PT_PATCH_TAG "PTCH"

enum {
    PT_MAGIC_SIZE = 12,
    PT_ARCHIVE_VERSION = 5, /* goes up whenever an older release would miss something in a file */
};

/* Remembers where the blocks of the last document are in the file. A zeroed writer has written nothing. */
typedef struct pt_archive_writer {
    /* Owned, so that its blocks neither change nor have their addresses reused. */
    const pt_document *document;

    pt_pointer_map records; /* counted from 1 */
    int record_count;
    uint64_t patched_bytes; /* of all the arrays that a reader must build from patches */
} pt_archive_writer;

void pt_archive_writer_release(pt_archive_writer *writer);

/* Appends the blocks of the document that the previous document did not have, after a header if it is the
 * first. An array that has changed little is written as a patch. After a failure the writer is good only for
 * releasing. */
pt_status pt_archive_write(pt_archive_writer *writer, const char *magic, const pt_document *document,
                           pt_buffer *out, pt_error *error);

/* Appends a whole .posetty document. */
pt_status pt_archive_export(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                            pt_error *error);

bool pt_archive_recognise(const pt_source *source);

/* A journal may end in the middle of an edit, which is then left out. Other damage after its first document
 * is a warning, and any other damage is an error. */
pt_status pt_archive_read(const pt_source *source, const pt_document **document, pt_error *error);

#endif
