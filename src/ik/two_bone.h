/* Elbows and knees by the law of cosines: the closed form for two bones, and the side that they fold to. */
#ifndef PT_IK_TWO_BONE_H
#define PT_IK_TWO_BONE_H

#include "ik/problem.h"

/* Whether a model is two links with one position to reach, and whether they are a free ball above a free ball
 * or a hinge. With other limits the closed form only gives a good place to start. */
typedef enum pt_two_bone_kind {
    PT_TWO_BONE_NONE,
    PT_TWO_BONE_APPROXIMATE,
    PT_TWO_BONE_EXACT
} pt_two_bone_kind;

pt_two_bone_kind pt_ik_two_bone_kind(const pt_ik_problem *model);
void pt_ik_solve_two_bone(pt_ik_problem *model);

/* Starts the natural bend of each straight elbow and knee that has to fold. No gradient would: along a
 * straight limb it is zero, and just beside it, it bends the limb whichever way the rounding fell. */
void pt_ik_prebend_limbs(pt_ik_problem *model);

/* Turns over those of them that a solver has since bent backward. True if there was one. */
bool pt_ik_flip_reversed_limbs(pt_ik_problem *model);

#endif
