/* Groups of the bones that a pose's IK constraints and pins may change. Chains that have a bone in common
 * form one group, and all the pins form one group. */
#ifndef PT_IK_CHAIN_GROUPS_H
#define PT_IK_CHAIN_GROUPS_H

#include "ik/ik.h"

/* The goal of an IK constraint on a joint. The caller fills in the target's and the pole's positions. */
pt_ik_goal pt_constraint_goal(const pt_armature *armature, int joint, const pt_constraint *constraint);

/* The lowest bone that a goal changes: its joint if the goal moves or rotates that joint itself, else the
 * joint's parent. */
int pt_goal_lowest_bone(const pt_armature *armature, const pt_ik_goal *goal);

/* For each bone, in the arena: the first bone of its group, or PT_NO_BONE. NULL if memory runs out. */
int *pt_ik_find_groups(const pt_armature *armature, pt_ik_rig rig, pt_arena *arena);

/* The group that holds the pins; PT_NO_BONE if there are none. */
int pt_ik_group_of_pins(const pt_armature *armature, pt_ik_rig rig, const int *groups);

#endif
