/* The writer of binary glTF 2.0. */
#ifndef PT_IO_GLTF_WRITE_GLB_WRITE_H
#define PT_IO_GLTF_WRITE_GLB_WRITE_H

#include "base/buffer.h"
#include "base/progress.h"
#include "model/document.h"

typedef struct pt_glb_request {
    float time;
    bool is_vrm;      /* the file must be a VRM. One whose model came from a VRM is one anyway */
    const char *path; /* for the warnings */
    pt_reporter warnings;
    pt_progress progress; /* of the baking; the caller finishes it */
} pt_glb_request;

/* Appends every object and action, baked, and then the pose seen at the request's time if no action holds it.
 * All that the objects' files held besides is written too. */
pt_status pt_glb_write(const pt_document *document, const pt_glb_request *request, pt_buffer *file,
                       pt_error *error);

#endif
