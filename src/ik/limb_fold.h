/* Posing a limb of three or more bones, such as a dog's hind leg or a spider's leg. Its knees fold or
 * straighten together, each in its own plane, and its top aims it. */
#ifndef PT_IK_LIMB_FOLD_H
#define PT_IK_LIMB_FOLD_H

#include "ik/request.h"

/* Brings the goal's joint of an updated skeleton to the target's position, or near it, and leaves the
 * skeleton updated. The knees fold from their rotations in `home`, or from the present ones if that is NULL.
 * Does nothing unless the goal's chain is such a limb, with no limits, stiffness or frozen joints. */
void pt_limb_fold(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goal, const pt_transform *home);

#endif
