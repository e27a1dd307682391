/* Rotations for a humanoid, from its joints' positions. Each frame has a closed form; only the twist of the
 * limbs is solved over time. */
#ifndef PT_IO_MOTION_FIT_BODY_FIT_H
#define PT_IO_MOTION_FIT_BODY_FIT_H

#include "base/arena.h"
#include "io/motion/fit/skeleton.h"

/* Fills the clip's root and rotations, in the arena, for a track that stands on Y = 0. The clip has its rate.
 * False if memory runs out. */
bool pt_body_fit(const pt_fit_skeleton *skeleton, const pt_body_track *track, pt_motion_clip *clip,
                 pt_arena *arena);

#endif
