/* Files that an export writes beside its main file, such as an OBJ's MTL and textures. */
#ifndef PT_IO_COMMON_EXPORT_SIDECARS_H
#define PT_IO_COMMON_EXPORT_SIDECARS_H

#include "io/common/overwrite_guard.h"

/* A zeroed list is empty. */
typedef struct pt_export_sidecars {
    struct pt_export_sidecar *files; /* a block, in the order of writing */
} pt_export_sidecars;

/* Takes over `contents`, and leaves that buffer empty. A path that the list has is not added again. Returns
 * the list's own copy of the path, or NULL if memory runs out or either buffer has failed. */
const char *pt_export_sidecars_add(pt_export_sidecars *sidecars, pt_buffer *path, pt_output_kind kind,
                                   pt_buffer *contents);

/* Writes the files with the guard and the warnings of the main file. Nothing is written if any file is
 * refused. A file that already has the right bytes is left alone, so it may be an input. */
pt_status pt_export_sidecars_write(const pt_export_sidecars *sidecars, const pt_destination *main_file,
                                   pt_error *error);

void pt_export_sidecars_release(pt_export_sidecars *sidecars);

#endif
