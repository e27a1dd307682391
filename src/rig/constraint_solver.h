/* What each kind of constraint does to its bone. IK, which rotates other bones, is in ik/chain_groups.h. */
#ifndef PT_RIG_CONSTRAINT_SOLVER_H
#define PT_RIG_CONSTRAINT_SOLVER_H

#include "model/constraint.h"
#include "rig/skeleton.h"

/* A bone of an updated skeleton, or with PT_NO_BONE its origin. */
typedef struct pt_constraint_target {
    const pt_skeleton *skeleton;
    int bone;
} pt_constraint_target;

/* The target's world matrix, moved by the fraction `along` from head to tail. */
pt_affine pt_constraint_target_matrix(const pt_constraint_target *target, float along);

/* Changes the local of a bone whose world matrix is up to date, and updates that matrix. Does nothing for
 * IK. */
void pt_constraint_apply(const pt_constraint *constraint, float influence, const pt_constraint_target *target,
                         pt_skeleton *skeleton, int bone);

#endif
