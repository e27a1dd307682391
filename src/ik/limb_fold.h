/* Posing a limb of three or more bones, such as a dog's hind leg or a spider's leg. Its knees fold or
 * straighten together, each in its own plane, and its top aims it. */
#ifndef PT_IK_LIMB_FOLD_H
#define PT_IK_LIMB_FOLD_H

#include "ik/request.h"

typedef struct pt_fold_chain {
    int top, end;
    pt_vec3 point; /* the effector, in the end's space; unless it is zero, the end bends like a knee */
} pt_fold_chain;

static inline pt_vec3 pt_fold_chain_point(const pt_skeleton *skeleton, const pt_fold_chain *chain)
{
    return pt_affine_point(&skeleton->world[chain->end], chain->point);
}

/* Brings the effector of an updated skeleton to a world position, or near it. Only the bones from the top to
 * the end are left updated. False, with nothing changed, if a joint is limited, stiff or frozen. */
bool pt_limb_fold(pt_skeleton *skeleton, pt_ik_rig rig, const pt_fold_chain *chain, pt_vec3 position);

/* Folds a goal's chain, if that is a creature's limb with two or more free knees, and updates the skeleton.
 * The knees fold from their rotations in `home`, or from the present ones if that is NULL. */
void pt_limb_fold_for_goal(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goal,
                           const pt_transform *home);

#endif
