/* A VRM rests in a T-pose, and version 1 faces +Z. */
#ifndef PT_IO_GLTF_WRITE_VRM_REST_H
#define PT_IO_GLTF_WRITE_VRM_REST_H

#include "base/progress.h"
#include "model/document.h"

/* Gives the first object a VRM's rest pose, unless some object came from a VRM. Actions play as they did.
 * Fails if the object is no humanoid. */
pt_status pt_vrm_conform_rest(const pt_document **document, const pt_progress *progress, pt_error *error);

#endif
