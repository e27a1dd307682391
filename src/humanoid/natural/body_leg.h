/* Posing a body's leg on hips that have been placed. */
#ifndef PT_HUMANOID_NATURAL_BODY_LEG_H
#define PT_HUMANOID_NATURAL_BODY_LEG_H

#include "humanoid/natural/limb_task.h"

typedef struct pt_sole_points {
    pt_vec3 heel, ball, tip;
} pt_sole_points;

pt_sole_points pt_body_sole(const pt_body *body, const pt_body_limb *leg, const pt_body_pose *pose);

/* The height of the sole's lowest point. */
float pt_body_sole_height(const pt_body *body, const pt_body_limb *leg, const pt_body_pose *pose);

/* Does the task, with the knee swivelled by about that many radians more. */
void pt_body_place_leg(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose, float swivel);

/* Brings a placed leg within its ranges, and its foot out of the floor. */
void pt_body_finish_leg(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose);

#endif
