/* Stray frames: those at an end of a clip from which the motion jumps, such as the T-pose that starts many
 * captures. */
#ifndef PT_OPS_CLEAN_STRAY_FRAMES_H
#define PT_OPS_CLEAN_STRAY_FRAMES_H

#include "ops/clean/clip.h"

/* Narrows a range by its stray frames. False if memory runs out. */
bool pt_clip_skip_stray_frames(pt_clip *clip, pt_time_range *range);

/* Replaces the chosen curves' keys that are in the clip's range but outside `sound`, by continuing the motion
 * next to them. `curves` are a writable copy of the clip's. False if memory runs out. */
bool pt_clip_replace_stray_frames(const pt_clip *clip, pt_curve *curves, pt_time_range sound);

#endif
