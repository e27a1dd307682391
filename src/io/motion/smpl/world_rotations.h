/* Kimodo's results, which give each joint's position and its rotation in the world. The two together also
 * give the skeleton, and the twists that positions alone lack. */
#ifndef PT_IO_MOTION_SMPL_WORLD_ROTATIONS_H
#define PT_IO_MOTION_SMPL_WORLD_ROTATIONS_H

#include "io/arrays/data.h"
#include "io/motion/smpl/rotation_clips.h"

/* Fills empty clips. Gives none unless the rotations reproduce the positions on one rigid skeleton; then the
 * positions are what the user has to see. `stem` starts the names of a batch's clips. */
pt_status pt_world_rotations_decode(pt_rotation_clips *clips, const pt_data *root, const char *stem,
                                    pt_error *error);

#endif
