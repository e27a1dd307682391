/* Foot contacts: aligning a clip to the floor, and locking planted feet. */
#ifndef PT_HUMANOID_FOOT_CONTACTS_H
#define PT_HUMANOID_FOOT_CONTACTS_H

#include "humanoid/humanoid_pose.h"

/* A humanoid's poses over time. */
typedef struct pt_humanoid_clip {
    const pt_humanoid *humanoid;
    const float *times; /* a block, ascending */
    pt_humanoid_pose *poses;
} pt_humanoid_clip;

/* Moves the body up or down, so that its lowest point touches the floor. The rest pose of a skeleton with no
 * mesh says little about its soles, so its feet are also tilted to be flat when they stand. A character with
 * a mesh is moved only if it stands far from its rest height. False if memory runs out. */
bool pt_humanoid_clip_align_to_floor(const pt_humanoid_clip *clip, bool has_no_mesh, pt_arena *scratch);

/* Keeps each foot of `clip` still and on the floor while the same foot of `source` is planted. Both clips
 * have the same times. The hips sink where a leg would fall short. False if memory runs out. */
bool pt_humanoid_clip_lock_feet(const pt_humanoid_clip *clip, const pt_humanoid_clip *source,
                                pt_arena *scratch);

#endif
