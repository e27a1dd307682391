/* Finding bones' rotations from their joints' positions. */
#ifndef PT_OPS_RETARGET_JOINT_AIM_H
#define PT_OPS_RETARGET_JOINT_AIM_H

#include "base/arena.h"
#include "base/quat.h"

/* A tree of joints in two poses, in one space. Each array has an entry for each joint. */
typedef struct pt_two_poses {
    int count;
    const int *parents; /* earlier joints, or -1 */
    const pt_vec3 *from, *to;
} pt_two_poses;

/* For each joint, the rotation in the poses' space that points it at its children in the `to` pose. Several
 * children decide its twist too; otherwise it takes the shortest swing from its parent's rotation. In the
 * arena, or NULL if memory runs out. */
pt_quat *pt_aim_joints(const pt_two_poses *poses, pt_arena *arena);

#endif
