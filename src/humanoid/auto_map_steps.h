/* The steps of pt_bone_map_find. The rig's shape proposes candidates, and the joints' names weigh them. */
#ifndef PT_HUMANOID_AUTO_MAP_STEPS_H
#define PT_HUMANOID_AUTO_MAP_STEPS_H

#include "humanoid/bone_mapper.h"

typedef enum pt_limb_kind { PT_ARM, PT_LEG } pt_limb_kind;

/* The best interpretation of a branch as an arm or a leg. */
typedef struct pt_limb_candidate {
    int branch;           /* the branch's first joint */
    int top, middle, end; /* `end` is PT_NO_BONE for a limb of only two named joints */
    int depth;            /* joints of the branch before `top` */
    float length;
    float score; /* 0 if the branch is no limb */
    bool named;  /* the joints' names agree with this interpretation */
} pt_limb_candidate;

pt_limb_candidate pt_auto_map_limb(const pt_bone_mapper *mapper, int first, pt_limb_kind kind);

/* Fills in the limbs, the hips and the axes. Returns the joint that the arms start from, or
 * PT_NO_BONE for no humanoid. */
int pt_auto_map_body(pt_bone_mapper *mapper);

/* Maps the root, the spine, the neck and the face. */
void pt_auto_map_trunk(const pt_bone_mapper *mapper, int arm_fork);

/* Maps the fingers of one hand. */
void pt_auto_map_fingers(const pt_bone_mapper *mapper, pt_side side);

#endif
