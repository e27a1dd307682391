/* A file's bytes, read at any offset from memory or from the disk. A large file then need not be held whole.
 */
#ifndef PT_OS_BYTE_SOURCE_H
#define PT_OS_BYTE_SOURCE_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* A copy is valid as long as the original. Start one for memory with {bytes, size}. */
typedef struct pt_byte_source {
    const uint8_t *bytes; /* borrowed; NULL if the bytes are on the disk, or there are none */
    size_t size;
    int descriptor; /* only if `bytes` is NULL */
} pt_byte_source;

/* For a regular file, with the limit and the errors of pt_file_read. Close the source only on success. */
pt_status pt_byte_source_open(pt_byte_source *source, const char *path, pt_error *error);
void pt_byte_source_close(pt_byte_source *source);

/* Copies a range. A range that reaches past the end is PT_BAD_INPUT. */
pt_status pt_byte_source_read(const pt_byte_source *source, size_t offset, size_t count, void *bytes,
                              pt_error *error);

/* Copies as much of a range as exists, and fills the rest with zeros. */
pt_status pt_byte_source_read_padded(const pt_byte_source *source, size_t offset, size_t count, void *bytes,
                                     pt_error *error);

/* Maps a source that is on the disk, for a library that wants its bytes in one piece. NULL on failure. */
void *pt_byte_source_map(const pt_byte_source *source);
void pt_byte_source_unmap(const pt_byte_source *source, void *mapping);

/* Gives back the memory of the pages that have been read. The mapping stays valid. */
void pt_byte_source_drop_pages(const pt_byte_source *source, void *mapping);

#endif
