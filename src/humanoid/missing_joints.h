/* Finds what keeps a clearly human rig from being a complete humanoid: limbs with no hand or foot, no head,
 * fingers that are children of the forearm, or no joint between the legs and the arms. Both functions use the
 * armature's bone map, which may be incomplete. */
#ifndef PT_HUMANOID_MISSING_JOINTS_H
#define PT_HUMANOID_MISSING_JOINTS_H

#include "base/arena.h"
#include "humanoid/bone_map.h"

/* A hand, a foot or a head that needs a joint of its own. */
typedef struct pt_missing_joint {
    pt_role role;
    int parent;
    bool is_placed; /* other joints show its position; otherwise it goes where its parent ends */
    pt_vec3 head;   /* in the armature's space; valid if `is_placed` */
} pt_missing_joint;

enum { PT_MAX_MISSING_JOINTS = 5 };

/* Returns the number of entries written; -1 if memory runs out. */
int pt_missing_joints_find(pt_missing_joint ends[PT_MAX_MISSING_JOINTS], const pt_armature *armature,
                           pt_arena *scratch);

/* A proposed parent for each bone, usually its present parent, in the arena. NULL if memory runs out. */
int *pt_missing_links_find(const pt_armature *armature, pt_arena *arena);

#endif
