/* Mending a clip that has a key on every frame, where one new key would only make a spike. */
#ifndef PT_ANIM_CORRECTION_H
#define PT_ANIM_CORRECTION_H

#include "model/action.h"

/* The offset is whole during `full`, and eases to nothing at the ends of `whole`, which holds it. */
typedef struct pt_correction {
    pt_time_range whole, full;
    float time; /* that the skeleton shows */
    double fps; /* the curves get a key on each frame of `whole` */
} pt_correction;

/* Adds to the action the difference between the skeleton and what the action has at that time, for every
 * property that the pose has an edit of. */
pt_status pt_action_correct(pt_action *action, const pt_skeleton *skeleton, const pt_channel *pose,
                            const pt_correction *correction, pt_error *error);

/* The same for morph weights or an influence, as many numbers as `like` is wide: from what the action has at
 * the correction's time to `wanted`. With no curve for them, it has `rest`. */
pt_status pt_action_correct_values(pt_action *action, const pt_curve *like, const float *wanted,
                                   const float *rest, const pt_correction *correction, pt_error *error);

#endif
