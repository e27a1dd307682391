/* A figure on its gait. */
#ifndef PT_WALK_H
#define PT_WALK_H

#include "humanoid/gait.h"
#include "humanoid/posture.h"

/* Standing where a posture has the figure, and facing as its hips do. */
pt_gait pt_walk_start(const pt_figure *figure, const pt_posture *posture);

pt_posture pt_walk_posture(const pt_figure *figure, const pt_gait *gait);

#endif
