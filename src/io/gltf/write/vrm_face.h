/* The face of a character that an export turns into a VRM. */
#ifndef PT_IO_GLTF_WRITE_VRM_FACE_H
#define PT_IO_GLTF_WRITE_VRM_FACE_H

#include "io/gltf/write/merge.h"

/* Adds the first object's expressions, and the ranges of its eye bones, to a new VRMC_vrm extension. */
void pt_glb_write_vrm_face(pt_glb_merge *merge, cJSON *vrm);

#endif
