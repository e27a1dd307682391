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

/* Whether a time lies among keys that follow each other like the frames of a capture. Those keys are no poses
 * that a new key has to leave as they are. */
bool pt_action_is_dense_at(const pt_action *action, float time);

#endif
