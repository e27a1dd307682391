/* Non-linear animation: the local time and the influence of each strip of a mix. */
#ifndef PT_ANIM_MIX_H
#define PT_ANIM_MIX_H

#include "model/action.h"

typedef struct pt_strip_sample {
    const pt_strip *strip;
    const pt_curve *curves; /* of the strip's action */
    float time;             /* on that action's clock */
    float influence;        /* 0 outside the strip */
} pt_strip_sample;

/* Writes a sample for each strip, in blending order: from the lowest track up, and on one track from the
 * earliest on. Past its end a mix holds its last pose. Returns the count. */
int pt_mix_sample(const pt_action *actions, const pt_action *mix, float time,
                  pt_strip_sample samples[PT_MAX_STRIPS]);

/* Whether a strip, which plays `curves`, takes over the limb that ends in a joint from the tracks below. */
bool pt_strip_replaces_limb(const pt_strip *strip, const pt_curve *curves, const pt_armature *armature,
                            int joint);

#endif
