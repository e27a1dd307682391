/* Maya writes a skinned mesh's normals as they are in the frame that it was saved at, beside positions as
 * they were bound. Such normals are found by how they stand to the faces, and are made anew. */
#ifndef PT_IO_COMMON_NORMAL_REPAIR_H
#define PT_IO_COMMON_NORMAL_REPAIR_H

#include "model/mesh.h"

/* For a surface that is not packed yet. The file's hard edges stay. False if memory runs out. */
bool pt_surface_repair_normals(pt_surface *surface);

#endif
