/* The face of a VRM, and the face keys of a VRM Animation. A part that is malformed or names nothing is left
 * out, and is no reason to refuse the model. */
#ifndef PT_IO_GLTF_READ_VRM_FACE_H
#define PT_IO_GLTF_READ_VRM_FACE_H

#include "io/gltf/read/reader.h"

/* vrm_face.c: fills the face of a model that has its bindings. */
void pt_gltf_read_vrm_face(pt_gltf_reader *gltf, pt_model *model);

/* vrm_face_keys.c: adds curves of expressions and of the gaze to the model's actions. */
void pt_gltf_read_vrm_face_keys(pt_gltf_reader *gltf, pt_model *model);

#endif
