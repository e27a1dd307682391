/* The parts of pt_detached_parts_find. */
#ifndef PT_HUMANOID_DETACHED_PART_SEARCH_H
#define PT_HUMANOID_DETACHED_PART_SEARCH_H

#include <stdint.h>

#include "humanoid/body_joints.h"
#include "humanoid/detached_parts.h"
#include "rig/skeleton.h"

/* Sets of terms. */
#define PT_BODY_BIT(name) (UINT64_C(1) << PT_BODY_##name)
#define PT_TRUNK_PARTS (PT_BODY_BIT(ROOT) | PT_BODY_BIT(HIP) | PT_BODY_BIT(SPINE))
#define PT_SHOULDER_PARTS (PT_BODY_BIT(COLLAR) | PT_BODY_BIT(SHOULDER))
#define PT_HAND_PARTS (PT_BODY_BIT(WRIST) | PT_BODY_BIT(HAND) | PT_BODY_BIT(PALM))
#define PT_ARM_PARTS (PT_BODY_BIT(ARM) | PT_BODY_BIT(UPPER_ARM) | PT_BODY_BIT(LOWER_ARM))
#define PT_LEG_PARTS (PT_BODY_BIT(LEG) | PT_BODY_BIT(UPPER_LEG) | PT_BODY_BIT(LOWER_LEG))

typedef struct pt_part_joint {
    pt_vec3 tail;   /* where its bone ends, in model space */
    bool is_loose;  /* it starts a part */
    int part;       /* the joint that starts its part, or PT_NO_BONE */
    bool is_joined; /* for a loose joint: its part is in the body */
    uint64_t terms; /* of all at or below it */
    int holder;     /* for a loose joint: the best so far, or PT_NO_BONE */
    int rigify_parent;
    float cost;
} pt_part_joint;

typedef struct pt_part_search {
    pt_body_joints body;
    const pt_bone_mapper *mapper;
    pt_part_joint *links; /* by bone */
    int count;
    int pelvis;
    pt_part_attachments *joining;
} pt_part_search;

static inline uint64_t pt_part_search_bit(const pt_part_search *job, int joint)
{
    return UINT64_C(1) << pt_bone_mapper_part(job->mapper, joint);
}

static inline int pt_part_search_side(const pt_part_search *job, int joint)
{
    return job->mapper->joints[joint].meaning.side;
}

/* part_cost.c */

/* Where a joint's bone ends, once the loose joints are known. `rest` is in model space. */
pt_vec3 pt_part_search_tail(const pt_part_search *job, const pt_skeleton *rest, int joint);

/* Of hanging a loose joint from a holder, once the tails are known. INFINITY if it cannot hang there. */
float pt_part_search_cost(const pt_part_search *job, int part, int holder);

#endif
