/* The reader of glTF 2.0, as JSON or as GLB. */
#ifndef PT_IO_GLTF_READ_GLTF_READ_H
#define PT_IO_GLTF_READ_GLTF_READ_H

#include "io/gltf/read/container.h"

/* The caller releases the model, also on failure. */
pt_status pt_gltf_read(const pt_source *source, pt_model *model, pt_error *error);

#endif
