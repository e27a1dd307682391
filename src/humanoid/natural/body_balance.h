/* Keeping a body's centre of mass over what supports it. */
#ifndef PT_HUMANOID_NATURAL_BODY_BALANCE_H
#define PT_HUMANOID_NATURAL_BODY_BALANCE_H

#include "humanoid/natural/body_task.h"
#include "ik/soft_constraints.h"

/* Eight around the compass, and the two across the line between the feet. */
enum { PT_BALANCE_DIRECTIONS = 10 };

typedef struct pt_body_balance {
    float force;                       /* 0 if nothing is to be balanced */
    float support[PT_BODY_LIMB_COUNT]; /* 0..1: how firmly each limb touches the ground */
    pt_vec3 preferred;                 /* where the centre of mass would be at ease */

    /* The support is what lies within a line in each direction. A start pose beyond a line may stay there. */
    pt_vec3 directions[PT_BALANCE_DIRECTIONS];
    float allowances[PT_BALANCE_DIRECTIONS];
} pt_body_balance;

/* `first` is the task's pose for a posture of zeros. */
pt_body_balance pt_body_balance_create(const pt_body_task *task, const pt_body_pose *first);

void pt_body_balance_constrain(const pt_body_balance *balance, const pt_body_task *task,
                               const pt_body_pose *pose, pt_soft_constraints *constraints);

#endif
