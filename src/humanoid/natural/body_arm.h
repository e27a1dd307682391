/* Posing a body's arm on a trunk that has been placed. */
#ifndef PT_HUMANOID_NATURAL_BODY_ARM_H
#define PT_HUMANOID_NATURAL_BODY_ARM_H

#include "humanoid/natural/limb_task.h"

/* The height of the hand's lowest point. */
float pt_body_hand_height(const pt_body *body, const pt_body_limb *arm, const pt_body_pose *pose);

/* Does the task, with the elbow swivelled by about that many radians more. */
void pt_body_place_arm(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose, float swivel);

/* Brings a placed arm within its ranges, and its hand out of the floor. */
void pt_body_finish_arm(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose);

#endif
