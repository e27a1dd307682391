/* The state of pt_detached_parts_find. */
#ifndef PT_HUMANOID_DETACHED_PART_SEARCH_H
#define PT_HUMANOID_DETACHED_PART_SEARCH_H

#include <stdint.h>

#include "humanoid/body_joints.h"
#include "rig/skeleton.h"

/* Bit sets of pt_body_part. */
#define PT_BODY_BIT(name) (UINT64_C(1) << PT_BODY_##name)
#define PT_TRUNK_PARTS (PT_BODY_BIT(ROOT) | PT_BODY_BIT(HIP) | PT_BODY_BIT(SPINE))
#define PT_SHOULDER_PARTS (PT_BODY_BIT(COLLAR) | PT_BODY_BIT(SHOULDER))
#define PT_HAND_PARTS (PT_BODY_BIT(WRIST) | PT_BODY_BIT(HAND) | PT_BODY_BIT(PALM))
#define PT_ARM_PARTS (PT_BODY_BIT(ARM) | PT_BODY_BIT(UPPER_ARM) | PT_BODY_BIT(LOWER_ARM))
#define PT_LEG_PARTS (PT_BODY_BIT(LEG) | PT_BODY_BIT(UPPER_LEG) | PT_BODY_BIT(LOWER_LEG))

typedef struct pt_part_joint {
    pt_vec3 tail;       /* in model space */
    bool is_detached;   /* the joint is the first of a part */
    int part_root;      /* the first joint of this joint's part, or PT_NO_BONE */
    bool is_joined;     /* for a detached joint: its part has been attached to the body */
    uint64_t part_bits; /* the body parts named at or below this joint */
    int parent;         /* for a detached joint: the cheapest parent so far, or PT_NO_BONE */
    int rigify_parent;
    float cost;
} pt_part_joint;

typedef struct pt_part_search {
    pt_body_joints body;
    const pt_bone_mapper *mapper;
    pt_part_joint *joints; /* by bone */
    int count;
    int pelvis;
    int *parents; /* the result, by bone */
} pt_part_search;

static inline uint64_t pt_part_search_bit(const pt_part_search *job, int joint)
{
    return UINT64_C(1) << pt_bone_mapper_part(job->mapper, joint);
}

static inline int pt_part_search_side(const pt_part_search *job, int joint)
{
    return job->mapper->joints[joint].name_info.side;
}

/* Where a joint's bone ends, once the detached joints are known. `rest` is in model space. */
pt_vec3 pt_part_search_tail(const pt_part_search *job, const pt_skeleton *rest, int joint);

/* The cost of attaching a detached joint to a parent, once the tails are known. INFINITY if that is not
 * allowed. */
float pt_part_search_cost(const pt_part_search *job, int part_root, int parent);

#endif
