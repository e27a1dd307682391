/* The last stage of a body's solve: limbs slide over the trunk, the head, each other and other objects. */
#ifndef PT_HUMANOID_NATURAL_CLEARANCE_H
#define PT_HUMANOID_NATURAL_CLEARANCE_H

#include "humanoid/natural/body_task.h"

/* Takes a pose whose limbs were placed with these swivels, and finished. A limb first swings its elbow or
 * knee and bends its wrist or ankle, and only then leaves its target. A hand or foot that is pinned or rests
 * stays in place. A limb that touches nothing is not changed, and neither is the start pose. */
void pt_body_clear_limbs(const pt_body_task *task, const float swivels[PT_BODY_LIMB_COUNT],
                         pt_body_pose *pose);

#endif
