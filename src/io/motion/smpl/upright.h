/* Finding the up axis and the floor of clips of rotations. */
#ifndef PT_IO_MOTION_SMPL_UPRIGHT_H
#define PT_IO_MOTION_SMPL_UPRIGHT_H

#include "io/motion/smpl/rotation_clips.h"

/* Rotates all the clips so that Y is up, and moves each onto Y = 0. A clip whose root never moves is put on
 * the floor frame by frame. The values are finite. */
void pt_rotation_clips_stand_upright(const pt_rotation_clips *clips, pt_up_axis given);

#endif
