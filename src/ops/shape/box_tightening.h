/* Moving the faces of a box of voxels onto the mesh, so that a seat or a table has its true height. */
#ifndef PT_OPS_SHAPE_BOX_TIGHTENING_H
#define PT_OPS_SHAPE_BOX_TIGHTENING_H

#include "autorig/voxel_grid.h"

/* Each face moves inward, by at most the side of a cell. */
pt_box pt_tighten_box(const pt_triangle_soup *mesh, pt_box box, float cell);

#endif
