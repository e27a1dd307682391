/* Spreads a hand's twist over the twist bones of its forearm, so that the skin pinches at neither end. A
 * twist bone with limits, constraints or a freeze is left alone, and so is an arm that has no other. */
#ifndef PT_HUMANOID_NATURAL_FOREARM_TWIST_H
#define PT_HUMANOID_NATURAL_FOREARM_TWIST_H

#include "humanoid/natural/posture_edit.h"

/* Each twist bone takes the part of the twist since the edit's start that suits its place along the forearm.
 * The elbow gives up its own part, unless limits put that there. The hand stays as it is. */
void pt_posture_spread_twist(const pt_posture_edit *edit, pt_side side);

/* Human ranges expect a forearm's twist at the elbow. This moves it there, for both arms, in the skeleton and
 * in a copy of the edit's start, which is returned. pt_posture_spread_twist undoes it. NULL if memory runs
 * out. */
const pt_transform *pt_posture_gather_twist(const pt_posture_edit *edit, pt_arena *arena);

#endif
