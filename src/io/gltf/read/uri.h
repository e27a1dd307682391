/* The URIs in a model file: data in the URI itself, or a sidecar file. Nothing is ever read from the network.
 */
#ifndef PT_IO_GLTF_READ_URI_H
#define PT_IO_GLTF_READ_URI_H

#include "io/common/source.h"

/* Appends the bytes behind a URI in the model. See io/common/sidecar_path.h for where a file may lie. */
pt_status pt_uri_read(const char *uri, const pt_source *model, pt_buffer *contents, pt_error *error);

#endif
