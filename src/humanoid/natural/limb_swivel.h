/* Points an elbow or a knee where a person would.
 *
 * A limb's usual swivel depends only on where its end is. It is the prior's, bent locally so that the rest
 * pose and the T-pose have it too. A solve keeps the limb's offset from the usual swivel. So a limb from rest
 * arrives the same way by any path, and a swivel that a user or an action gave it is carried along. */
#ifndef PT_HUMANOID_NATURAL_LIMB_SWIVEL_H
#define PT_HUMANOID_NATURAL_LIMB_SWIVEL_H

#include "humanoid/natural/posture_edit.h"

/* Swivels the limb that starts at the upper arm or upper leg `top`, if the goal's chain has all of it, as far
 * as its limits allow. A pole, a stiff joint or another goal in the limb prevents it. No goal is disturbed.
 */
void pt_posture_swivel_limb(const pt_posture_edit *edit, const pt_ik_goal *goal, pt_role top);

#endif
