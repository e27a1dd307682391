/* Constraints that several actions share, and the names that tie a constraint to its influence curves.
 * `owner` is the joint that has the constraint, and the current action is that of the owner's object. */
#ifndef PT_OPS_SHARED_CONSTRAINTS_H
#define PT_OPS_SHARED_CONSTRAINTS_H

#include "model/document.h"

/* Fails if the joint has as many constraints as a joint can have. */
pt_status pt_constraint_check_room(const pt_document *document, pt_bone_handle owner, pt_error *error);

/* A new block: the kind's name, with a number if the joint has a constraint of that name, or a deleted
 * constraint has left keys under that name. NULL if memory runs out. */
const char *pt_constraint_unused_name(const pt_document *document, pt_bone_handle owner,
                                      pt_constraint_kind kind);

/* Whether a constraint is for the current action and also for another action. */
bool pt_constraint_is_shared(const pt_document *document, pt_bone_handle owner, int index);

/* Prepares a change of a constraint in the current action alone. The other actions that share the constraint
 * get a copy under a new name, just before the original. *index follows the original. */
pt_status pt_constraint_unshare(const pt_document **document, pt_bone_handle owner, int *index,
                                pt_error *error);

/* Removes a shared constraint and its keys from the current action. The other actions keep the constraint. */
pt_status pt_constraint_leave_current_action(const pt_document **document, pt_bone_handle owner, int index,
                                             pt_error *error);

#endif
