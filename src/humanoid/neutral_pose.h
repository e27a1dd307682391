/* The neutral pose of a humanoid skeleton, for clips whose rest is a frame of the motion or no pose at all.
 */
#ifndef PT_HUMANOID_NEUTRAL_POSE_H
#define PT_HUMANOID_NEUTRAL_POSE_H

#include "humanoid/bone_map.h"
#include "rig/skeleton.h"

typedef enum pt_stance {
    PT_STANCE_POSED,    /* asymmetric, bowed or folded: unsuitable for binding a mesh */
    PT_STANCE_STANDING, /* symmetric and straight, with the arms anywhere and any axis up */
    PT_STANCE_BIND,     /* standing and upright, in a T-pose or an A-pose */
} pt_stance;

/* Classifies a humanoid's rest pose. */
pt_stance pt_armature_stance(const pt_armature *armature);

/* Puts a humanoid in a T-pose on the origin, facing +Z. The skeleton must be placed in model space and hold a
 * typical pose, such as a clip's mean, whose bent elbows and knees show which way each limb faces. */
void pt_skeleton_set_tpose(pt_skeleton *skeleton);

#endif
