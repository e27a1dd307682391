/* The rate at which a motion was captured or sampled. */
#ifndef PT_ANIM_FRAME_RATE_H
#define PT_ANIM_FRAME_RATE_H

#include "model/action.h"

/* Frames a second: what its file stated or, failing that, the rate of the grid that its keys lie on. Of a
 * mix, the highest among its strips. 0 if it has none, as when it was keyed by hand. */
double pt_action_frame_rate(const pt_action *actions, const pt_action *action);

#endif
