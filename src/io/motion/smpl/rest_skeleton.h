/* The skeleton that SMPL's rotations are played on. It has SMPL's joints, but the round measurements of an
 * adult who is 1.7 m tall, with straight limbs: no number comes from a body model. */
#ifndef PT_IO_MOTION_SMPL_REST_SKELETON_H
#define PT_IO_MOTION_SMPL_REST_SKELETON_H

#include "io/motion/joint_layout.h"

/* A joint's position in the T-pose, in metres. */
pt_vec3 pt_smpl_rest_head(pt_role role);

#endif
