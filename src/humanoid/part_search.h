/* The parts of pt_loose_parts_find. */
#ifndef PT_PART_SEARCH_H
#define PT_PART_SEARCH_H

#include <stdint.h>

#include "humanoid/body.h"
#include "humanoid/loose_parts.h"
#include "rig/skeleton.h"

/* Sets of terms. */
#define PT_TERM_BIT(name) (UINT64_C(1) << PT_TERM_##name)
#define PT_TRUNK_TERMS (PT_TERM_BIT(ROOT) | PT_TERM_BIT(HIP) | PT_TERM_BIT(SPINE))
#define PT_GIRDLE_TERMS (PT_TERM_BIT(COLLAR) | PT_TERM_BIT(SHOULDER))
#define PT_HANDS_TERMS (PT_TERM_BIT(WRIST) | PT_TERM_BIT(HAND) | PT_TERM_BIT(PALM))
#define PT_ARMS_TERMS (PT_TERM_BIT(ARM) | PT_TERM_BIT(UPPER_ARM) | PT_TERM_BIT(LOWER_ARM))
#define PT_LEGS_TERMS (PT_TERM_BIT(LEG) | PT_TERM_BIT(UPPER_LEG) | PT_TERM_BIT(LOWER_LEG))

typedef struct pt_part_link {
    pt_vec3 tail;   /* where its bone ends, in model space */
    bool is_loose;  /* it starts a part */
    int part;       /* the joint that starts its part, or PT_NO_BONE */
    bool is_joined; /* for a loose joint: its part is in the body */
    uint64_t terms; /* of all at or below it */
    int holder;     /* for a loose joint: the best so far, or PT_NO_BONE */
    int rigify_parent;
    float cost;
} pt_part_link;

typedef struct pt_part_search {
    pt_body body;
    const pt_mapper *mapper;
    pt_part_link *links; /* by bone */
    int count;
    int pelvis;
    pt_joining *joining;
} pt_part_search;

static inline uint64_t pt_part_term(const pt_part_search *job, int joint)
{
    return UINT64_C(1) << pt_mapper_term(job->mapper, joint);
}

static inline int pt_part_side(const pt_part_search *job, int joint)
{
    return job->mapper->joints[joint].meaning.side;
}

/* part_cost.c */

/* Where a joint's bone ends, once the loose joints are known. `rest` is in model space. */
pt_vec3 pt_part_tail(const pt_part_search *job, const pt_skeleton *rest, int joint);

/* Of hanging a loose joint from a holder, once the tails are known. INFINITY if it cannot hang there. */
float pt_part_cost(const pt_part_search *job, int part, int holder);

#endif
