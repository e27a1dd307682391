/* Finding the joint to select: by name, or by its relation to another joint. Each function returns PT_NO_BONE
 * if no joint matches. */
#ifndef PT_EDITOR_JOINT_SEARCH_H
#define PT_EDITOR_JOINT_SEARCH_H

#include "model/armature.h"

/* By its exact name. A node that is no joint does not match. */
int pt_joint_with_name(const pt_armature *armature, const char *name);

/* The joint whose name or humanoid role best matches the letters. Among equal matches the shortest wins. */
int pt_joint_best_match(const pt_armature *armature, const char *letters);

typedef enum pt_joint_relation {
    PT_RELATION_MAIN_JOINT, /* no finger or helper, unless the search starts from a finger or helper */
    PT_RELATION_HANDLE,     /* a hand, a foot, the head or the hips */
    PT_RELATION_PARENT,
    PT_RELATION_CHILD,
    PT_RELATION_SIBLING,
} pt_joint_relation;

/* The nearest related joint after `from`, or with a direction of -1 before `from`. The search wraps around.
 * Handles go in the order body, feet, hands, head and the rest. From a joint that is no handle, either
 * direction leads to the handle of its own limb. */
int pt_joint_next_related(const pt_armature *armature, int from, int direction, pt_joint_relation relation);

#endif
