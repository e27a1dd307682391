/* Rotations for any tree of joints, from their positions. */
#ifndef PT_IO_MOTION_FIT_TREE_FIT_H
#define PT_IO_MOTION_FIT_TREE_FIT_H

#include "base/arena.h"
#include "io/motion/body_track.h"
#include "io/motion/motion_clip.h"

/* A layout's joints with parents first, at rest in one pose. The arrays are in an arena. */
typedef struct pt_fit_tree {
    int count;
    pt_motion_joint *joints;
    int *order; /* each joint's index in the layout */
} pt_fit_tree;

/* The layout has one root and no cycle. `pose` has a position for each of its joints. False if memory runs
 * out. */
bool pt_fit_tree_init(pt_fit_tree *tree, const pt_joint_layout *layout, const pt_vec3 *pose, pt_arena *arena);

/* Fills the clip's root and rotations, in the arena. False if memory runs out. */
bool pt_tree_fit(const pt_fit_tree *tree, const pt_body_track *track, pt_motion_clip *clip, pt_arena *arena);

#endif
