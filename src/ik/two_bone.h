/* The law of cosines, for a limb of two bones. */
#ifndef PT_IK_TWO_BONE_H
#define PT_IK_TWO_BONE_H

#include "ik/model.h"

/* Solves a model that is a ball above a ball or a hinge, with one position to reach. False for any other. */
bool pt_ik_solve_two_bone(pt_ik_model *model);

/* Starts the natural bend of each straight elbow and knee that has to fold. No gradient would: along a
 * straight limb it is zero, and just beside it, it bends the limb whichever way the rounding fell. */
void pt_ik_start_folds(pt_ik_model *model);

#endif
