/* The parts that an animator divides a body into: a humanoid's by its roles, and any other's by its shape. */
#ifndef PT_RIG_BODY_PARTS_H
#define PT_RIG_BODY_PARTS_H

#include "base/arena.h"
#include "model/armature.h"

typedef enum pt_body_part_kind {
    PT_PART_TRUNK,
    PT_PART_HEAD,
    PT_PART_ARM,
    PT_PART_HAND,
    PT_PART_LEG,
    PT_PART_LIMB, /* a branch with no roles, such as a tail or a creature's leg */
} pt_body_part_kind;

typedef struct pt_body_part {
    pt_body_part_kind kind;
    pt_side side; /* of an arm, a hand or a leg */
    int top;      /* the first joint of a PT_PART_LIMB */
} pt_body_part;

/* Each bone's part, in the arena. A bone that is no joint has its parent's. NULL if memory runs out. */
pt_body_part *pt_body_parts(const pt_armature *armature, pt_arena *arena);

#endif
