/* Elbows and knees by the law of cosines: the closed form for two bones, and the side that a limb bends to.
 */
#ifndef PT_IK_TWO_BONE_H
#define PT_IK_TWO_BONE_H

#include "ik/problem.h"

/* Radians. A limb that is bent less has no side of its own, and bends about its link's bend_axis. */
#define PT_IK_NEARLY_STRAIGHT 0.2

/* The closed form needs two links and one position to reach. It is exact for a free ball joint above a free
 * ball joint or a hinge. With other limits it only gives a good starting pose. */
typedef enum pt_two_bone_kind {
    PT_TWO_BONE_NONE,
    PT_TWO_BONE_APPROXIMATE,
    PT_TWO_BONE_EXACT
} pt_two_bone_kind;

pt_two_bone_kind pt_ik_two_bone_kind(const pt_ik_problem *problem);
void pt_ik_solve_two_bone(pt_ik_problem *problem);

/* Starts the preferred bend of each straight elbow and knee that has to bend. The gradient cannot: it is zero
 * along a straight limb, and near there it bends the limb whichever way the rounding fell. */
void pt_ik_prebend_limbs(pt_ik_problem *problem);

/* Corrects the free elbows and knees that were straight at pt_ik_prebend_limbs and that a solver has since
 * bent to the wrong side. True if any changed. */
bool pt_ik_correct_bends(pt_ik_problem *problem);

#endif
