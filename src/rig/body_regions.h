/* The parts that an animator divides a body into: a humanoid's by its roles, and any other's by its shape. */
#ifndef PT_RIG_BODY_REGIONS_H
#define PT_RIG_BODY_REGIONS_H

#include "base/arena.h"
#include "model/armature.h"

typedef enum pt_body_region_kind {
    PT_REGION_TRUNK,
    PT_REGION_HEAD,
    PT_REGION_ARM,
    PT_REGION_HAND,
    PT_REGION_LEG,
    PT_REGION_LIMB, /* a branch with no roles, such as a tail or a creature's leg */
} pt_body_region_kind;

typedef struct pt_body_region {
    pt_body_region_kind kind;
    pt_side side; /* of an arm, a hand or a leg */
    int top;      /* the first joint of a PT_REGION_LIMB */
} pt_body_region;

/* Each bone's part, in the arena. A bone that is no joint has its parent's. NULL if memory runs out. */
pt_body_region *pt_body_regions(const pt_armature *armature, pt_arena *arena);

#endif
