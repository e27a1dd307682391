/* The bones that a pose's IK constraints and pins may change. Chains that share a bone are one group, and so
 * are all the pins. */
#ifndef PT_IK_CHAIN_GROUPS_H
#define PT_IK_CHAIN_GROUPS_H

#include "ik/ik.h"

/* The goal of an IK constraint on a joint, with its places still to be filled in. */
pt_ik_goal pt_constraint_goal(const pt_armature *armature, int joint, const pt_constraint *constraint);

/* Of its group: the joint if the goal moves or turns that itself, else its parent. */
int pt_goal_lowest_bone(const pt_armature *armature, const pt_ik_goal *goal);

/* For each bone, in the arena: the first bone of its group, or PT_NO_BONE. NULL if memory runs out. */
int *pt_ik_find_groups(const pt_armature *armature, const pt_channel *pose, pt_arena *arena);

/* The group that holds the pins; PT_NO_BONE if there are none. */
int pt_ik_group_of_pins(const pt_armature *armature, const pt_channel *pose, const int *groups);

#endif
