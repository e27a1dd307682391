/* The mannequin's one action: a wave of the right hand. */
#ifndef MANNEQUIN_WAVE_H
#define MANNEQUIN_WAVE_H

#include "bones.h"

enum { WAVE_SECONDS = 2, WAVE_STEPS = 60 };

typedef struct pt_stance {
    pt_vec3 hips; /* in model space */

    /* Each bone's rotation from rest against its parent, about the axes of the model at rest. */
    pt_quat rotations[BONE_COUNT];
} pt_stance;

/* Step WAVE_STEPS is step 0 again. */
pt_stance pt_wave_stance(int step);

#endif
