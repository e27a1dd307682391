/* The last stage of posing the bones: each limb that has a contact is bent to its goal, and then whatever
 * follows those limbs is posed again. Contacts on props come after contacts in the world, since a prop may be
 * in a planted hand. */
#ifndef PT_EVAL_CONTACTS_SOLVE_H
#define PT_EVAL_CONTACTS_SOLVE_H

#include "eval/evaluate.h"

/* In limb lengths: the span beyond which a contact with `lowers_body` does that, and no longer straightens
 * the knee. */
#define PT_LONGEST_SPAN 0.995F

/* For the result of pt_evaluate_before_contacts with the same document and time. */
pt_status pt_contacts_solve(pt_evaluation *posed, const pt_document *document, float time, pt_error *error);

#endif
