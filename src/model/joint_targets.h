/* Which actions a pose's pins, poles, frozen joints and constraints belong to.
 *
 * A channel's own pin, pole and frozen rotation are those of its object's current action, so solvers and
 * commands know nothing of the others, which wait in its `holds`. A constraint lists its actions. Having no
 * action counts as one more action, PT_NO_ACTION.
 *
 * `current` is the object's current action. Each function that changes something is false if memory runs out.
 */
#ifndef PT_MODEL_JOINT_TARGETS_H
#define PT_MODEL_JOINT_TARGETS_H

#include "model/pose.h"

static inline bool pt_hold_is_empty(const pt_hold *hold)
{
    return !hold->pin.has_position && !hold->pole.given && !hold->frozen;
}

/* Empty if nothing holds the joint in that action. */
pt_hold pt_channel_hold(const pt_channel *channel, int current, int action);

/* Replaces what holds the joint in the hold's action. */
bool pt_channel_set_hold(pt_channel *channel, int current, const pt_hold *hold);

/* Makes the channel's `holds` writable. NULL if memory runs out. */
pt_hold *pt_channel_edit_holds(pt_channel *channel);

/* Adds an action to a constraint's list. A constraint with no list gets one. */
bool pt_constraint_add_action(pt_constraint *constraint, int action);

/* The action must not be the only one in its list. */
bool pt_constraint_remove_action(pt_constraint *constraint, int action);

/* Whether anything in the pose was made for this action in particular. */
bool pt_pose_refers_to(const pt_channel *pose, int current, int action);

/* Whether two poses of one armature are the same, though they may be in different actions. */
bool pt_pose_equal(const pt_channel *a, int a_current, const pt_channel *b, int b_current);

/* The following take a link to a pose, and replace the block only if they change it. */

bool pt_pose_switch_action(const pt_channel **pose, int current, int next);

/* Gives the action `to` all that was made for `from`, which keeps it too. */
bool pt_pose_copy_action(const pt_channel **pose, int current, int from, int to);

/* For an action that has just become current in place of none: it takes over the holds that were made with no
 * action, where it has none of its own, and the constraints that no action has yet. */
bool pt_pose_adopt_unassigned(const pt_channel **pose, int current);

/* For an action that has just been started: it gets all the constraints that were made with no action. */
bool pt_pose_inherit_constraints(const pt_channel **pose, int current);

/* Drops what was made for an action, which must not be current, and for no other. */
bool pt_pose_forget_action(const pt_channel **pose, int action);

/* Adds `shift` to the indices of the actions from `first` on. */
bool pt_pose_renumber_actions(const pt_channel **pose, int first, int shift);

#endif
