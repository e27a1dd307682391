/* One humanoid's motion on another. */
#ifndef PT_HUMANOID_RETARGET_H
#define PT_HUMANOID_RETARGET_H

#include "humanoid/foot_contacts.h"

/* As pt_humanoid_read_pose, but the limbs, the spine and the hips point where the joints are. Rotations alone
 * do not say so if joints are also moved, or if the legs hang from joints that turn. */
pt_humanoid_pose pt_humanoid_read_aimed_pose(pt_humanoid *figure, const pt_transform *locals);

/* Measures the trunk's turns from upright, if the rest is no guide for the character: it leans back, as CMU's
 * do, or is more hunched than the character's. */
void pt_humanoid_clip_correct_lean(const pt_humanoid_clip *clip, const pt_humanoid *character);

/* Fills the postures of `clip`, which has the source's times. Limbs point as the source's do, travel scales
 * with the legs, and the lower foot is as near the ground as the source's. */
void pt_humanoid_clip_retarget(const pt_humanoid_clip *clip, const pt_humanoid_clip *source);

#endif
