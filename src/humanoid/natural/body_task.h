/* What a whole body has to do in one solve, in the body's space: what the user asks for, and what the start
 * pose implies, such as that its feet stay on the floor. */
#ifndef PT_HUMANOID_NATURAL_BODY_TASK_H
#define PT_HUMANOID_NATURAL_BODY_TASK_H

#include "humanoid/natural/limb_task.h"

enum { PT_MAX_BODY_GOALS = 12 };

/* A rotation is that of the bone's own axes. */
typedef struct pt_body_goal {
    pt_role role;
    pt_ik_target target;
    bool is_pin;
} pt_body_goal;

typedef struct pt_body_request {
    int goal_count;
    pt_body_goal goals[PT_MAX_BODY_GOALS]; /* at most one for each role */
    pt_pole poles[PT_BODY_LIMB_COUNT];

    /* A bone that the user has rotated directly, or none: the hips by a goal that has no position, and any
     * other by its `relative`. The rest of the body only makes room. */
    pt_role rotated;
} pt_body_request;

typedef struct pt_body_task {
    const pt_body *body;
    pt_limb_task limbs[PT_BODY_LIMB_COUNT];

    int goal_count;
    pt_body_goal goals[PT_MAX_BODY_GOALS]; /* those that are not a limb's end */
    pt_role dragged;                       /* the first goal that is no pin, or none */
    pt_role rotated;

    pt_vec3 hips;          /* where the solve starts: their target, or else the start pose's */
    pt_quat hips_rotation; /* likewise */
    pt_quat heading;       /* upright, facing as hips_rotation does */
    float rising;   /* 0..1: how far a body that stoops to its dragged hand stands up as the hand is raised */
    bool is_seated; /* the pelvis starts on the floor or on a prop */
} pt_body_task;

pt_body_task pt_body_task_create(const pt_body *body, const pt_body_request *request);

/* NULL if the role has no goal, or is a limb's end. */
const pt_body_goal *pt_body_task_goal(const pt_body_task *task, pt_role role);

#endif
