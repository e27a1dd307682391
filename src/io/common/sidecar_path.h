/* Sidecar files: the textures, buffers and other files that a model names. Only regular files are ever read.
 * Unless the options allow more, a sidecar file must be in the model's folder, below that, or in "textures"
 * next to that, with links resolved. */
#ifndef PT_IO_COMMON_SIDECAR_PATH_H
#define PT_IO_COMMON_SIDECAR_PATH_H

#include "base/buffer.h"
#include "io/common/source.h"
#include "os/byte_source.h"

/* Appends the path of the named file, despite backslashes, another machine's folders or another letter case.
 * The file may also be in one of the usual folders for textures, below the model's folder or in "textures"
 * next to that. False, with nothing appended, if there is no such file. */
bool pt_sidecar_find(const pt_source *source, const char *name, pt_buffer *path);

/* Whether the named file exists, even if the model may not read it. */
bool pt_sidecar_exists(const char *model_path, const char *name);

/* As pt_sidecar_find, for a substitute of a named picture, as when a download's textures have been converted.
 * A substitute has another extension, or underscores for spaces. It is never `except`, a path that
 * pt_sidecar_find gave. */
bool pt_sidecar_find_substitute(const pt_source *source, const char *name, const char *except,
                                pt_buffer *path);

/* Whether an existing file lies where a model may read by default. */
bool pt_sidecar_is_allowed(const char *model_path, const char *path);

/* Appends the bytes of the file that pt_sidecar_find gives. */
pt_status pt_sidecar_read(const pt_source *source, const char *name, pt_buffer *contents, pt_error *error);

/* Opens the file that pt_sidecar_find gives, without reading it. Close it only on success. */
pt_status pt_sidecar_open(const pt_source *source, const char *name, pt_byte_source *file, pt_error *error);

/* As pt_sidecar_open, for a path that has been found. */
pt_status pt_sidecar_open_path(const pt_source *source, const char *path, pt_byte_source *file,
                               pt_error *error);

#endif
