/* The checksum by which posetty recognises an output that nobody has changed since it was written. It is the
 * CRC-32 of the rest of the file, stored where other programs skip it. */
#ifndef PT_IO_COMMON_OUTPUT_CHECKSUM_H
#define PT_IO_COMMON_OUTPUT_CHECKSUM_H

#include "io/common/output_kinds.h"
#include "os/file.h"

/* JSON and BVH have no comments, so they hold the checksum as whitespace: a space or a tab for each bit. The
 * GLB writer ends its JSON chunk with this many spaces, which the checksum replaces. */
enum { PT_WHITESPACE_CHECKSUM_SIZE = 32 };

/* How many bytes pt_output_checksum_write adds to a GIF. */
enum { PT_GIF_CHECKSUM_SIZE = 18 };

/* Stores the checksum in a complete output that is not written directly. A document gets none. */
pt_status pt_output_checksum_write(const pt_output_file *output, pt_output_kind kind, pt_error *error);

/* Whether the file has a checksum that matches its bytes. Never true of a document, which is someone's work
 * whoever saved it. */
bool pt_output_checksum_matches(const char *path, pt_output_kind kind);

#endif
