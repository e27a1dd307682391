/* Retargeting a clip from one humanoid to another. */
#ifndef PT_HUMANOID_RETARGET_H
#define PT_HUMANOID_RETARGET_H

#include "humanoid/foot_contacts.h"

/* Like pt_humanoid_read_pose, but aims the limbs, the spine and the hips at the joints' actual positions.
 * Rotations alone miss these if joints are also translated, or if the legs descend from unmapped joints that
 * rotate. */
pt_humanoid_pose pt_humanoid_read_aimed_pose(pt_humanoid *humanoid, const pt_transform *locals);

/* Measures the trunk's rotations from upright, if the source's rest would mislead: it leans back, as CMU's
 * skeletons do, or is more hunched than the character's. */
void pt_humanoid_clip_correct_lean(const pt_humanoid_clip *clip, const pt_humanoid *character);

/* Fills the poses of `clip`, which has the source's times. Limbs point as the source's do, root motion scales
 * with the leg length, and the lower foot is as near the ground as the source's. */
void pt_humanoid_clip_retarget(const pt_humanoid_clip *clip, const pt_humanoid_clip *source);

#endif
