/* What a model file points to: data in the URI itself, or a file beside the model. Never the network. */
#ifndef PT_URI_H
#define PT_URI_H

#include "base/buffer.h"

/* Appends the bytes behind a URI in the file `model_path`. If `confined`, a file must lie in the model's own
 * folder or below it. */
pt_status pt_uri_read(const char *uri, const char *model_path, bool confined, pt_buffer *contents,
                      pt_error *error);

#endif
