/* The rate at which a motion was captured or sampled. */
#ifndef PT_ANIM_FRAME_RATE_H
#define PT_ANIM_FRAME_RATE_H

#include "model/action.h"

/* Frames per second: the rate that the action's file stated, or else the rate of the grid that its keys lie
 * on. For a mix, the highest rate among its strips. 0 if there is no grid, as in an action that was keyed by
 * hand. */
double pt_action_frame_rate(const pt_action *actions, const pt_action *action);

/* The times of the curve with the most keys; NULL if there are no curves. */
const float *pt_curves_densest_times(const pt_curve *curves);

#endif
