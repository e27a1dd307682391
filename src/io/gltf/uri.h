/* What a model file points to: data in the URI itself, or a file beside the model. Never the network. */
#ifndef PT_URI_H
#define PT_URI_H

#include "io/load.h"

/* Appends the bytes behind a URI in the model. See io/beside.h for where a file may lie. */
pt_status pt_uri_read(const char *uri, const pt_source *model, pt_buffer *contents, pt_error *error);

#endif
