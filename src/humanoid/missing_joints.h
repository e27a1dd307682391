/* What keeps a rig that is plainly a person from being a whole humanoid: limbs with no hand or foot, no head,
 * fingers that hang from the forearm, or a trunk with no joint between the legs and the arms. Both functions
 * go by the map that the armature has, which need not be whole. */
#ifndef PT_HUMANOID_MISSING_JOINTS_H
#define PT_HUMANOID_MISSING_JOINTS_H

#include "humanoid/bone_map.h"

/* A hand, a foot or a head that needs a joint of its own. */
typedef struct pt_missing_joint {
    pt_role role;
    int parent;
    bool is_placed; /* other joints show where it is; otherwise it is where its parent ends */
    pt_vec3 head;   /* in the armature's space, if it is placed */
} pt_missing_joint;

enum { PT_MAX_MISSING_JOINTS = 5 };

/* Returns how many it has written; -1 if memory runs out. */
int pt_missing_joints_find(pt_missing_joint ends[PT_MAX_MISSING_JOINTS], const pt_armature *armature,
                           pt_arena *scratch);

/* A parent for each bone, in the arena, which for most is the one that it has. NULL if memory runs out. */
int *pt_missing_links_find(const pt_armature *armature, pt_arena *arena);

#endif
