/* BVH files that give each joint's position and no rotations, as pose estimators and depth cameras write. */
#ifndef PT_IO_BVH_BVH_POSITIONS_H
#define PT_IO_BVH_BVH_POSITIONS_H

#include "io/bvh/bvh_parse.h"

/* Whether most joints have positions that change, and none but a root ever rotates. */
bool pt_bvh_has_only_positions(const pt_bvh_file *bvh);

/* Gives every joint six channels, with the rotations that point the joint at its children. No joint moves.
 * The joints above `hips` are not rotated. False if memory runs out. */
bool pt_bvh_derive_rotations(pt_bvh_file *bvh, bool is_in_world, int hips);

#endif
