#include "humanoid/natural/body_solve.h"

#include "humanoid/natural/body_balance.h"
#include "humanoid/natural/body_constraints.h"
#include "humanoid/natural/body_flesh.h"
#include "humanoid/natural/body_posture.h"
#include "humanoid/natural/clearance.h"

typedef struct body_problem {
    const pt_body_task *task;
    pt_body_balance balance;
    float start_gaps[PT_ROLE_HEAD + 1];
} body_problem;

static void evaluate(const void *context, const float *posture, pt_soft_constraints *constraints)
{
    const body_problem *own = context;
    pt_body_pose pose;
    pt_body_posture_apply(own->task, posture, &pose);
    pt_body_balance_constrain(&own->balance, own->task, &pose, constraints);
    pt_body_constrain(own->task, &pose, own->start_gaps, constraints);
}

int pt_body_solve(const pt_body_task *task, pt_body_pose *pose)
{
    const pt_body *body = task->body;
    float posture[PT_POSTURE_SIZE] = {0};
    *pose = body->start;
    pt_body_posture_apply(task, posture, pose);
    body_problem own = {.task = task, .balance = pt_body_balance_create(task, pose)};
    for (pt_role role = PT_ROLE_HIPS; role <= PT_ROLE_HEAD; role++) {
        own.start_gaps[role] = pt_body_trunk_gap(body, &body->start, role, 0);
    }
    pt_soft_problem problem = {.parameter_count = PT_POSTURE_SIZE, .evaluate = evaluate, .context = &own};
    pt_body_posture_stiffness(task, problem.stiffness);
    const int iterations = pt_soft_problem_solve(&problem, posture);
    pt_body_posture_apply(task, posture, pose);
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        pt_body_finish_limb(body, &task->limbs[i], pose);
    }
    pt_body_clear_limbs(task, &posture[PT_POSTURE_SWIVELS], pose);
    return iterations;
}
