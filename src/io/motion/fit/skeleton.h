/* The humanoid that joint positions are fitted to. */
#ifndef PT_IO_MOTION_FIT_SKELETON_H
#define PT_IO_MOTION_FIT_SKELETON_H

#include "io/motion/body_track.h"
#include "io/motion/motion_clip.h"

/* A T-pose with the limb lengths of a track. */
typedef struct pt_fit_skeleton {
    int count;
    pt_motion_joint joints[PT_ROLE_COUNT];
    pt_choice_name names[PT_ROLE_COUNT]; /* by role; the joints point here, so the skeleton must not move */
    pt_vec3 heads[PT_ROLE_COUNT];        /* by role */
    float leg_length;
} pt_fit_skeleton;

/* The track is in metres. */
void pt_fit_skeleton_init(pt_fit_skeleton *skeleton, const pt_body_track *track);

#endif
