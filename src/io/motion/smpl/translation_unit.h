/* Finding the unit of a translation that comes with rotations, which have no size to tell it by. */
#ifndef PT_IO_MOTION_SMPL_TRANSLATION_UNIT_H
#define PT_IO_MOTION_SMPL_TRANSLATION_UNIT_H

#include "io/motion/smpl/rotation_clips.h"

/* Rescales each translation that is clearly in centimetres or millimetres, with a warning. The clips are
 * finite. */
void pt_rotation_clips_scale_to_metres(const pt_rotation_clips *clips, const pt_source *source);

#endif
