/* The kinds of file that posetty writes, and how it knows its own earlier outputs. */
#ifndef PT_IO_OUTPUT_KINDS_H
#define PT_IO_OUTPUT_KINDS_H

#include "base/buffer.h"

typedef enum pt_output_kind {
    PT_OUTPUT_DOCUMENT,
    PT_OUTPUT_GLB,
    PT_OUTPUT_BVH,
    PT_OUTPUT_OBJ,
    PT_OUTPUT_PNG,
    PT_OUTPUT_GIF,
    PT_OUTPUT_MP4,
    PT_OUTPUT_SHEET_JSON,
    PT_OUTPUT_HUMANOID_MAP,
} pt_output_kind;

/* Whether the file has the mark that posetty leaves in this kind. Never for a document, which is someone's
 * work whoever saved it. */
bool pt_is_earlier_output(const char *path, pt_output_kind kind);

#endif
