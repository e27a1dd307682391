/* From the chains of a skeleton to a problem for the solvers, and back. Whatever lies between two rotating
 * joints, be it frozen joints, plain nodes, scale or a mirror, becomes a fixed transform. */
#ifndef PT_IK_CHAIN_H
#define PT_IK_CHAIN_H

#include "ik/problem.h"

typedef struct pt_ik_chain {
    pt_ik_problem problem;
    pt_ik_joint *original; /* the joints as the skeleton had them, perhaps past their limits */
} pt_ik_chain;

/* Builds an updated problem in the arena, with its joints within their limits. False if memory runs out. */
bool pt_ik_chain_extract(pt_ik_chain *chain, const pt_skeleton *skeleton, pt_ik_rig rig,
                         const pt_ik_request *request, pt_arena *arena);

/* Sets the local rotations of the joints that have changed. The caller updates the skeleton. */
void pt_ik_chain_apply(const pt_ik_chain *chain, pt_skeleton *skeleton);

#endif
