/* Maya writes a skinned mesh's normals as they are in the saved frame, but its positions as they were bound.
 * Such normals are detected by their angle to the faces, and are computed again. */
#ifndef PT_IO_COMMON_NORMAL_REPAIR_H
#define PT_IO_COMMON_NORMAL_REPAIR_H

#include "model/mesh.h"

/* The file's hard edges are kept. False if memory runs out. */
bool pt_surface_repair_normals(pt_surface *surface);

#endif
