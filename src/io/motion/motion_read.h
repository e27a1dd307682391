/* Motion arrays: from a container's tree, by its keys and shapes, to a skeleton with actions. */
#ifndef PT_IO_MOTION_MOTION_READ_H
#define PT_IO_MOTION_MOTION_READ_H

#include "io/common/source.h"

/* The document has no mesh, and Y is up whatever the file's axes. */
pt_status pt_motion_read(const pt_source *source, const pt_document **document, pt_error *error);

#endif
