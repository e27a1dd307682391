/* B-Bones. Such a bone is a cubic Bezier curve from head to tail, whose handles follow its connected parent
 * and child. The curve is cut into segments of equal length, with a segment joint at each end of each. It
 * lies in the bone's own space, so those joints are rigid children of the bone. */
#ifndef PT_RIG_BBONE_H
#define PT_RIG_BBONE_H

#include "rig/skeleton.h"

enum { PT_MAX_SEGMENT_JOINTS = PT_MAX_SEGMENTS + 1 };

/* The number of a bone's segment joints: one more than its segments; 0 for a plain bone or a bone with no
 * length. */
int pt_bbone_joint_count(const pt_bone *bone);

/* The number of segment joints of all the armature's bones. */
int pt_bbone_joint_total(const pt_armature *armature);

/* A B-Bone's segment joints from head to tail, in the bone's space, each with Y along the curve. Returns
 * their count. */
int pt_bbone_joints(const pt_skeleton *skeleton, int bone, pt_transform joints[PT_MAX_SEGMENT_JOINTS]);

/* pt_bbone_joints in the rest position. */
int pt_bbone_rest_joints(const pt_armature *armature, int bone, pt_transform joints[PT_MAX_SEGMENT_JOINTS]);

/* The line that any bone follows in the world, from head to tail. Returns the count: 2 for a plain bone. */
int pt_bbone_points(const pt_skeleton *skeleton, int bone, pt_vec3 points[PT_MAX_SEGMENT_JOINTS]);

#endif
