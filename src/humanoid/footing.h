/* How a motion's feet meet the ground. */
#ifndef PT_FOOTING_H
#define PT_FOOTING_H

#include "humanoid/posture.h"

/* A figure's postures through time. */
typedef struct pt_clip {
    const pt_figure *figure;
    const float *times; /* a block, rising */
    pt_posture *postures;
} pt_clip;

/* For a bare skeleton, whose rest tells little of its soles: tilts the feet so that they are flat when they
 * stand, and moves the body up or down so that it touches the floor where it is lowest. False if memory runs
 * out. */
bool pt_clip_calibrate(const pt_clip *clip, pt_arena *scratch);

/* Keeps each foot of `clip` still and on the floor while that of `source`, which has the same times, is
 * planted. The hips sink where a leg would fall short. False if memory runs out. */
bool pt_clip_lock_feet(const pt_clip *clip, const pt_clip *source, pt_arena *scratch);

#endif
