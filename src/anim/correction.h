/* Offsetting a clip that has a key on every frame, where one new key would only make a spike. */
#ifndef PT_ANIM_CORRECTION_H
#define PT_ANIM_CORRECTION_H

#include "anim/pose.h"

/* The offset has full weight during `full`, and eases to zero at the ends of `whole`, which contains
 * `full`. */
typedef struct pt_correction {
    pt_time_range whole, full;
    float time; /* that the pose shows */
    double fps; /* the curves get a key on each frame of `whole` */
} pt_correction;

/* Adds to the action the difference between the pose and what the action has at that time, for the paths of
 * `edits`. */
pt_status pt_action_correct(pt_action *action, const pt_pose *pose, const pt_curve *edits,
                            const pt_correction *correction, pt_error *error);

#endif
