/* The degrees of freedom (DOFs) of one link, for ball joints, hinges and limited joints alike. */
#ifndef PT_IK_DEGREES_OF_FREEDOM_H
#define PT_IK_DEGREES_OF_FREEDOM_H

#include "ik/problem.h"

/* Lists a link's DOFs, with the twist last, and returns their count: up to three. The problem must be
 * updated. */
int pt_ik_list_dofs(const pt_ik_problem *problem, int link, pt_ik_dof *dofs);

/* The joint after moving by `factor` times these amounts of its DOFs, within its limits. */
pt_ik_joint pt_ik_move_joint(const pt_ik_link *link, const pt_ik_joint *joint, const pt_ik_dof *dofs,
                             const double *amounts, int count, double factor);

/* Rotates a link by an angle about one of its DOFs, as far as its limits allow, and updates the problem. */
void pt_ik_rotate_dof(pt_ik_problem *problem, const pt_ik_dof *dof, double angle);

/* Brings a joint's rotation within its limits, and sets its swing and twist. */
void pt_ik_clamp_joint(const pt_ik_link *link, pt_ik_joint *joint);

/* Rotates a link by any rotation in the problem's space, clamps it to its limits, and updates the problem. */
void pt_ik_rotate_link(pt_ik_problem *problem, int link, pt_quat rotation);

#endif
