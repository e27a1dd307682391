/* The ways in which one link can turn, for balls, hinges and limited joints alike. */
#ifndef PT_IK_DEGREES_OF_FREEDOM_H
#define PT_IK_DEGREES_OF_FREEDOM_H

#include "ik/problem.h"

/* Lists those of a placed link, the twist last, and returns how many there are: up to three. */
int pt_ik_list_dofs(const pt_ik_problem *model, int link, pt_ik_dof *freedoms);

/* The joint after a share of these amounts of its freedoms, within its limits. */
pt_ik_joint pt_ik_move_joint(const pt_ik_link *link, const pt_ik_joint *joint, const pt_ik_dof *freedoms,
                             const double *amounts, int count, double share);

/* Turns a placed link by an angle about one of its freedoms, as far as its limits let it, and places the
 * model. */
void pt_ik_rotate_dof(pt_ik_problem *model, const pt_ik_dof *freedom, double angle);

/* Brings a joint whose turn has been set within its limits. */
void pt_ik_clamp_joint(const pt_ik_link *link, pt_ik_joint *joint);

/* Turns a placed link by any turn in the model's space, confines it, and places the model. */
void pt_ik_rotate_link(pt_ik_problem *model, int link, pt_quat turn);

#endif
