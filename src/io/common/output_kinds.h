/* The kinds of file that posetty writes. */
#ifndef PT_IO_COMMON_OUTPUT_KINDS_H
#define PT_IO_COMMON_OUTPUT_KINDS_H

#include <stdbool.h>

typedef enum pt_output_kind {
    PT_OUTPUT_OTHER, /* gets no checksum, so an existing file is always kept as a backup */
    PT_OUTPUT_DOCUMENT,
    PT_OUTPUT_GLB,
    PT_OUTPUT_BVH,
    PT_OUTPUT_OBJ, /* and its MTL */
    PT_OUTPUT_PNG,
    PT_OUTPUT_GIF,
    PT_OUTPUT_MP4,
    PT_OUTPUT_SHEET_JSON,
    PT_OUTPUT_HUMANOID_MAP,
} pt_output_kind;

/* What an existing file must be for an output to replace it, as in "a humanoid map". This applies to the
 * kinds whose name the user did not type or may end in anything, and is NULL for the other kinds. */
const char *pt_output_required_content(pt_output_kind kind);

bool pt_output_has_required_content(const char *path, pt_output_kind kind);

#endif
