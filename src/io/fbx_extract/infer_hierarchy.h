/* Infers the joints' parents when a file gives only their world transforms over time. */
#ifndef PT_IO_FBX_EXTRACT_INFER_HIERARCHY_H
#define PT_IO_FBX_EXTRACT_INFER_HIERARCHY_H

#include "base/affine.h"

/* `worlds` go by frame and then joint. Parents are taken to come first, as a depth-first traversal lists
 * them. */
void pt_fbx_extract_infer_hierarchy(const pt_transform *worlds, int joints, int frames, int *parents);

#endif
