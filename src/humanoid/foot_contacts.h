/* How a motion's feet meet the ground. */
#ifndef PT_HUMANOID_FOOT_CONTACTS_H
#define PT_HUMANOID_FOOT_CONTACTS_H

#include "humanoid/humanoid_pose.h"

/* A figure's postures through time. */
typedef struct pt_humanoid_clip {
    const pt_humanoid *figure;
    const float *times; /* a block, rising */
    pt_humanoid_pose *postures;
} pt_humanoid_clip;

/* Moves the body up or down, so that it touches the floor where it is lowest. A bare skeleton's rest tells
 * little of its soles, so its feet are also tilted to be flat when they stand. One with a mesh is moved only
 * if it stands far from where it rests. False if memory runs out. */
bool pt_humanoid_clip_align_to_floor(const pt_humanoid_clip *clip, bool is_bare, pt_arena *scratch);

/* Keeps each foot of `clip` still and on the floor while that of `source`, which has the same times, is
 * planted. The hips sink where a leg would fall short. False if memory runs out. */
bool pt_humanoid_clip_lock_feet(const pt_humanoid_clip *clip, const pt_humanoid_clip *source,
                                pt_arena *scratch);

#endif
