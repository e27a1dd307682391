/* Covering the solid cells of a voxel grid with a few boxes, largest first. */
#ifndef PT_OPS_SHAPE_BOX_COVER_H
#define PT_OPS_SHAPE_BOX_COVER_H

#include "autorig/voxel_grid.h"

/* Writes up to `most` boxes in the mesh's space, and returns their count, or -1 if memory runs out. Each
 * holds only solid cells. The boxes may overlap, and crumbs are left uncovered. */
int pt_cover_with_boxes(const pt_voxel_grid *grid, pt_box *boxes, int most, pt_arena *arena);

static inline bool pt_voxel_is_solid(const pt_voxel_grid *grid, int cell)
{
    return grid->depths[cell] > PT_VOXEL_NEAR;
}

#endif
