/* The writer of binary glTF 2.0. */
#ifndef PT_IO_GLTF_WRITE_GLB_WRITE_H
#define PT_IO_GLTF_WRITE_GLB_WRITE_H

#include "io/common/export_request.h"

/* Appends every object and action, baked, and then the pose seen at the request's time if no action holds it.
 * All that the objects' files held besides is written too. The file is a VRM if the path ends in .vrm, or if
 * a model came from a VRM. */
pt_status pt_glb_write(const pt_document *document, const pt_export_request *request, pt_buffer *file,
                       pt_error *error);

#endif
