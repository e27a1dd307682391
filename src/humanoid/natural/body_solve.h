/* Posing a whole body for a task. The pose depends on the task alone and changes smoothly with it, and a task
 * whose targets are where their joints start gives the start pose. */
#ifndef PT_HUMANOID_NATURAL_BODY_SOLVE_H
#define PT_HUMANOID_NATURAL_BODY_SOLVE_H

#include "humanoid/natural/body_task.h"

/* Returns the number of iterations. */
int pt_body_solve(const pt_body_task *task, pt_body_pose *pose);

#endif
