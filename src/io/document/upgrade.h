/* Opening format 4. Its records are read with the current schemas. The fields that later formats do not have
 * are read into blocks of their own, from which the upgrade then makes what has replaced them. */
#ifndef PT_IO_DOCUMENT_UPGRADE_H
#define PT_IO_DOCUMENT_UPGRADE_H

#include "base/pointer_map.h"
#include "model/document.h"

/* The removed fields of all the records that have been read. It starts zeroed. */
typedef struct pt_version4 {
    const void **removed;   /* a block of links */
    pt_pointer_map numbers; /* from a record's block to its index in `removed`, plus one */
} pt_version4;

void pt_version4_release(pt_version4 *version4);

/* The fields that only format 4 has in this kind of block; NULL if there are none. */
const pt_schema *pt_version4_removed_fields(const pt_schema *schema);

/* Registers a block of structs that has just been read, and takes over its removed fields, which may be NULL.
 * False if memory runs out. */
bool pt_version4_add_block(pt_version4 *version4, void *block, const void *removed);

/* For a document that has been read and validated. */
pt_status pt_version4_upgrade(const pt_version4 *version4, const pt_document **document, pt_error *error);

#endif
