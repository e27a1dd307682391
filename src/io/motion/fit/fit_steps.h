/* The steps of pt_body_fit, in their order. */
#ifndef PT_IO_MOTION_FIT_FIT_STEPS_H
#define PT_IO_MOTION_FIT_FIT_STEPS_H

#include "base/arena.h"
#include "io/motion/fit/rotations.h"
#include "io/motion/fit/skeleton.h"

/* Each role's rotation from the T-pose, in the world. */
typedef struct pt_fit_pose {
    pt_quat rotations[PT_ROLE_COUNT];
} pt_fit_pose;

typedef struct pt_fit {
    const pt_fit_skeleton *skeleton;
    const pt_body_track *track;
    float fps;
    float leg_length;   /* the track's */
    pt_fit_pose *poses; /* by frame */
} pt_fit;

void pt_fit_trunk(const pt_fit *fit);
void pt_fit_head(const pt_fit *fit);
void pt_fit_collar(const pt_fit *fit, pt_side side);

/* `top` is an upper arm or an upper leg. False if memory runs out. */
bool pt_fit_limb(const pt_fit *fit, pt_role top, pt_arena *scratch);

void pt_fit_hand(const pt_fit *fit, pt_side side);
void pt_fit_foot(const pt_fit *fit, pt_side side);

#endif
