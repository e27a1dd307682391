/* Spreads a wrist's twist over the twist bones of its forearm, so that the skin does not pinch at the wrist.
 */
#ifndef PT_HUMANOID_NATURAL_FOREARM_TWIST_H
#define PT_HUMANOID_NATURAL_FOREARM_TWIST_H

#include "humanoid/natural/posture_edit.h"

/* Each twist bone takes the part of the twist since the edit's start that suits its place along the forearm.
 * The hand stays as it is. A twist bone with limits, constraints or a freeze is left alone. */
void pt_posture_spread_twist(const pt_posture_edit *edit, pt_side side);

#endif
