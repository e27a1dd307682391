/* Root motion: which bone carries an action's movement over the ground. */
#ifndef PT_HUMANOID_ROOT_MOTION_H
#define PT_HUMANOID_ROOT_MOTION_H

#include "model/action.h"

typedef enum pt_root_motion { PT_ROOT_MOTION_NONE, PT_ROOT_MOTION_ROOT, PT_ROOT_MOTION_HIPS } pt_root_motion;

#define PT_ROOT_MOTION_NAMES "none|root|hips"

/* The ancestor of pt_armature_body that would carry root motion; PT_NO_BONE if there is none. */
int pt_root_motion_joint(const pt_armature *armature);

/* Rewrites the curves of the body joint and the root motion joint, with a key at each time of a block. Bob
 * and sway stay on the body. The body joint must exist, and for PT_ROOT_MOTION_ROOT the root motion joint
 * too. False if memory runs out. */
bool pt_action_set_root_motion(pt_action *action, const pt_armature *armature, const float *times,
                               pt_root_motion mode);

/* Shifts `pasted` along the body's forward axis, to start where `curves` have the body at `time`, so that a
 * pasted step continues from the previous step. False if memory runs out. */
bool pt_curves_continue_root_motion(const pt_curve **pasted, const pt_curve *curves, float time,
                                    const pt_armature *armature);

#endif
