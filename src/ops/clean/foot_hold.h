/* Keeping planted feet from skating when the body above them has been offset. A foot takes its share of the
 * offset while it swings, and the leg makes up the difference while it stands. */
#ifndef PT_OPS_CLEAN_FOOT_HOLD_H
#define PT_OPS_CLEAN_FOOT_HOLD_H

#include "ops/clean/leg_ik.h"

/* Changes the leg's rotations in `curves`, an edited version of the clip's, so that a standing foot moves no
 * more than it did in the clip. The first and last frames stay. False if memory runs out. */
bool pt_clip_hold_foot(pt_clip *clip, pt_curve *curves, pt_clip_leg leg, const pt_clip_frames *frames,
                       bool *has_changed);

#endif
