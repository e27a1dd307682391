/* The kinds of record in an archive: one for each kind of block. The block's schema gives its fields. */
#ifndef PT_IO_DOCUMENT_RECORDS_H
#define PT_IO_DOCUMENT_RECORDS_H

#include "model/document.h"

enum { PT_TAG_SIZE = 4, PT_RECORD_KIND_COUNT = 34 };

typedef struct pt_record_kind {
    const char *tag;
    const pt_schema *schema;
    bool single; /* the block has exactly one element */

    /* NULL, or checks a block that has been read and computes the members that are not saved. */
    pt_status (*finish)(void *block, pt_error *error);
} pt_record_kind;

/* A block links only to kinds before its own, so the document is the last. */
extern const pt_record_kind pt_record_kinds[PT_RECORD_KIND_COUNT];

/* The index of the kind that has this schema. */
int pt_record_kind_of(const pt_schema *schema);

#endif
