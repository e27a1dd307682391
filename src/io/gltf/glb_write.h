/* The writer of binary glTF 2.0. */
#ifndef PT_GLB_WRITE_H
#define PT_GLB_WRITE_H

#include "base/buffer.h"
#include "scene/document.h"

/* Appends every object and action, baked, and then the pose seen at `time` if no action holds it. */
pt_status pt_glb_write(const pt_document *document, float time, pt_buffer *file, pt_error *error);

#endif
