/* FBX, Collada and Draco, which Assimp reads in a process of its own. */
#ifndef PT_ASSIMP_H
#define PT_ASSIMP_H

#include "base/buffer.h"
#include "io/load.h"

bool pt_fbx_recognise(const pt_source *source);
bool pt_collada_recognise(const pt_source *source);

pt_status pt_fbx_read(const pt_source *source, const pt_document **document, pt_error *error);
pt_status pt_collada_read(const pt_source *source, const pt_document **document, pt_error *error);

/* Gives, for each primitive of a GLB, 32-bit numbers: its counts of vertices and of triangles, its positions,
 * its indices, and each of its sets of colours with four floats a vertex. `numbers` starts empty. */
pt_status pt_assimp_decode(const pt_buffer *glb, pt_buffer *numbers, pt_error *error);

#endif
