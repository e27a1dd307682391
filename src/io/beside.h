/* The other files that a model names. Only regular files are ever read. */
#ifndef PT_BESIDE_H
#define PT_BESIDE_H

#include "base/buffer.h"
#include "io/load.h"

/* Appends the path of the file that is meant, despite backslashes, another machine's folders or another
 * letter case. It may also be in one of the usual folders for textures, below the model's folder or in
 * "textures" next to that. False, with nothing appended, if there is none. */
bool pt_beside_find(const char *model_path, const char *name, pt_buffer *path);
bool pt_beside_exists(const char *model_path, const char *name);

/* The same for a picture that stands in for the named one, as when a download's textures have been converted.
 * It has another ending, or underscores for spaces. It is never `except`, a path that pt_beside_find gave. */
bool pt_beside_find_substitute(const char *model_path, const char *name, const char *except, pt_buffer *path);

/* Appends such a file's bytes. If `confined`, it must lie in the model's own folder or below it. */
pt_status pt_beside_read(const char *model_path, const char *name, bool confined, pt_buffer *contents,
                         pt_error *error);

/* The same for geometry or motion, which is confined unless the options say otherwise. */
static inline pt_status pt_source_read_data(const pt_source *source, const char *name, pt_buffer *contents,
                                            pt_error *error)
{
    return pt_beside_read(source->path, name, !source->options->outside_buffers, contents, error);
}

#endif
