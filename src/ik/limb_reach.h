/* Bringing a limb's end to a point in closed form, for contacts. The result changes smoothly with the pose
 * and the point, and a limb that is there already is left as it is. */
#ifndef PT_IK_LIMB_REACH_H
#define PT_IK_LIMB_REACH_H

#include "model/joint_targets.h"
#include "rig/skeleton.h"

/* The joints that hold one joint in place. */
typedef struct pt_limb_joints {
    int joint;
    int end;    /* the hand or foot at or above `joint`, or else `joint` */
    int top;    /* the highest joint that rotates; `end` itself if that is translated instead */
    int middle; /* the elbow or knee, or PT_NO_BONE */
    int toes;   /* the child of `joint` at the ball of a foot, or PT_NO_BONE */
} pt_limb_joints;

pt_limb_joints pt_limb_joints_of(const pt_armature *armature, int joint);

/* In world units: from the top to the end, with the limb straight. For a joint that is translated, and for
 * a limb with no length, half the skeleton's size at rest, or else 1. */
float pt_limb_length(const pt_skeleton *skeleton, const pt_limb_joints *limb);

/* The world position of the ball of the foot: the toes' head, or else the joint's tail. */
pt_vec3 pt_limb_ball(const pt_skeleton *skeleton, const pt_limb_joints *limb);

/* Moves `limb->joint` of an updated skeleton to a world position, or as near as the limb's length allows.
 * The elbow or knee keeps its side. Only the bones from the top to the joint are left updated. */
void pt_limb_reach(pt_skeleton *skeleton, pt_ik_rig rig, const pt_limb_joints *limb, pt_vec3 position);

#endif
