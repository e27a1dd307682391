/* What a body's pose must meet: its goals, its limbs' reach, its joints' ranges and the ground. */
#ifndef PT_HUMANOID_NATURAL_BODY_CONSTRAINTS_H
#define PT_HUMANOID_NATURAL_BODY_CONSTRAINTS_H

#include "humanoid/natural/body_task.h"
#include "ik/soft_constraints.h"

/* `start_gaps` has pt_body_trunk_gap of the start pose, for the roles up to the head. */
void pt_body_constrain(const pt_body_task *task, const pt_body_pose *pose, const float *start_gaps,
                       pt_soft_constraints *constraints);

#endif
