/* The neutral pose of a humanoid skeleton, for clips whose rest is a frame of the motion or no pose at all.
 */
#ifndef PT_HUMANOID_NEUTRAL_POSE_H
#define PT_HUMANOID_NEUTRAL_POSE_H

#include "humanoid/bone_map.h"
#include "rig/skeleton.h"

typedef enum pt_stance {
    PT_STANCE_POSED,    /* lopsided, bowed or folded: nobody would bind a mesh in it */
    PT_STANCE_STANDING, /* symmetric and straight, with the arms anywhere and any axis up */
    PT_STANCE_BIND,     /* also upright, in a T-pose or an A-pose */
} pt_stance;

/* Of a humanoid's rest. */
pt_stance pt_armature_stance(const pt_armature *armature);

/* Stands a humanoid in a T-pose on the origin, facing +Z. The skeleton must be placed in model space and hold
 * a typical pose, such as a clip's mean: its bent elbows and knees show which way each limb faces. */
void pt_skeleton_set_tpose(pt_skeleton *skeleton);

#endif
