/* The few numbers from which a whole body's pose follows, and how reluctant a person is to change each. */
#ifndef PT_HUMANOID_NATURAL_BODY_POSTURE_H
#define PT_HUMANOID_NATURAL_BODY_POSTURE_H

#include "humanoid/natural/body_task.h"

/* Changes from the start pose, in leg lengths and radians. Each of the first five is a vector. */
enum {
    PT_POSTURE_SHIFT = 0,  /* of the hips: left, up and forward of the task's heading */
    PT_POSTURE_PELVIS = 3, /* a rotation about those axes */
    PT_POSTURE_SPINE = 6,
    PT_POSTURE_NECK = 9,
    PT_POSTURE_HEAD = 12,
    PT_POSTURE_SWIVELS = 15, /* one for each limb */
    PT_POSTURE_SIZE = PT_POSTURE_SWIVELS + PT_BODY_LIMB_COUNT,
};

/* 0 for what the task does not let change. */
void pt_body_posture_stiffness(const pt_body_task *task, float stiffness[PT_POSTURE_SIZE]);

/* The limbs are placed but not finished, so they may be a little beyond their ranges or in the floor. */
void pt_body_posture_apply(const pt_body_task *task, const float posture[PT_POSTURE_SIZE],
                           pt_body_pose *pose);

void pt_body_place_limb(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose, float swivel);
void pt_body_finish_limb(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose);

#endif
