/* Root motion: which bone carries an action's travel over the ground. */
#ifndef PT_HUMANOID_ROOT_MOTION_H
#define PT_HUMANOID_ROOT_MOTION_H

#include "model/action.h"

typedef enum pt_root_motion { PT_ROOT_MOTION_NONE, PT_ROOT_MOTION_ROOT, PT_ROOT_MOTION_HIPS } pt_root_motion;

#define PT_ROOT_MOTION_NAMES "none|root|hips"

/* The joint above pt_armature_body that would carry it; PT_NO_BONE if there is none. */
int pt_root_motion_joint(const pt_armature *armature);

/* Rewrites the curves of those two, with a key at each time of a block. The body's bob and sway stay with it.
 * There must be a body, and for PT_ROOT_MOTION_ROOT a root. False if memory runs out. */
bool pt_action_set_root_motion(pt_action *action, const pt_armature *armature, const float *times,
                               pt_root_motion travel);

/* Shifts copied curves along the body's forward axis, to start where others have the body at a time. So a
 * pasted step goes on from the one before. False if memory runs out. */
bool pt_curves_continue_root_motion(const pt_curve **pieces, const pt_curve *curves, float time,
                                    const pt_armature *armature);

#endif
