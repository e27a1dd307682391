/* Where a contact wants its joint: on its place, rolling about a pivot, or on the way in a fade. */
#ifndef PT_EVAL_CONTACTS_GOAL_H
#define PT_EVAL_CONTACTS_GOAL_H

#include "eval/contacts/active.h"
#include "eval/contacts/probe.h"

/* `probe` is of the contact's joint, and `present` is the joint as it is now. The goal is `present` with
 * another position, rotation and rotation of the toes. The contact's influence is left to the caller. */
pt_status pt_contact_goal(const pt_active_contact *active, pt_joint_probe *probe,
                          const pt_joint_sample *present, pt_joint_sample *goal, pt_error *error);

/* Moves a sample along with its carrier, to where that has the matrix `carrier`. */
pt_joint_sample pt_joint_sample_carry(pt_joint_sample sample, const pt_affine *carrier);

/* From the ankle of a foot that stands flat to a pivot, in the space of the foot's rotation. */
pt_vec3 pt_pivot_of(const pt_joint_sample *flat, pt_pivot pivot);

/* The place of a contact at its anchor time, from the joint's sample at that time. */
pt_joint_sample pt_contact_place(const pt_contact *contact, const pt_joint_sample *anchor);

/* Sets `offset` and `turn` so that the place is `wanted`, relative to its carrier. */
void pt_contact_set_place(pt_contact *contact, const pt_joint_sample *anchor, const pt_joint_sample *wanted);

#endif
