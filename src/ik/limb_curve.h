/* The first guess for a tail, a neck or a long wing: an even bend toward its target. Left to itself, least
 * squares would turn the base and let the rest buckle to whichever side it leans at rest. */
#ifndef PT_IK_LIMB_CURVE_H
#define PT_IK_LIMB_CURVE_H

#include "ik/request.h"

/* Bends an updated skeleton, and leaves it updated. Does nothing unless the solver is `auto`, and the only
 * goal is the end of such a limb, whose joints are all free and in the chain. */
void pt_limb_curve_toward_goal(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_request *request);

#endif
