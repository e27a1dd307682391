/* From postures to an action's curves. */
#ifndef PT_RECORDING_H
#define PT_RECORDING_H

#include "anim/curve.h"
#include "humanoid/figure.h"

/* A new block of curves, with a key for each time of a rising block, which gets shared: the place of the
 * hips, and the rotation of each joint that has a role. The root has none, nor have fingers and a face that
 * stay at rest. NULL if memory runs out. */
const pt_curve *pt_postures_record(pt_figure *figure, const pt_posture *postures, const float *times);

#endif
