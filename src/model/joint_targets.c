#include "model/joint_targets.h"

#include <string.h>

/* Where the action's hold is among the channel's, or would go. */
static int place_of_hold(const pt_channel *channel, int action)
{
    int place = 0;
    while (place < pt_count(channel->holds) && channel->holds[place].action < action) {
        place++;
    }
    return place;
}

static bool has_stored_hold(const pt_channel *channel, int place, int action)
{
    return place < pt_count(channel->holds) && channel->holds[place].action == action;
}

pt_hold pt_channel_hold(const pt_channel *channel, int current, int action)
{
    if (action == current) {
        return (pt_hold){action, channel->pin, channel->pole, channel->frozen, channel->frozen_rotation};
    }
    const int place = place_of_hold(channel, action);
    return has_stored_hold(channel, place, action) ? channel->holds[place] : (pt_hold){.action = action};
}

static bool is_held(const pt_channel *channel, int current, int action)
{
    const pt_hold hold = pt_channel_hold(channel, current, action);
    return !pt_hold_is_empty(&hold);
}

static bool remove_stored_hold(pt_channel *channel, int action)
{
    const int place = place_of_hold(channel, action);
    if (!has_stored_hold(channel, place, action)) {
        return true;
    }
    if (pt_count(channel->holds) == 1) {
        pt_block_release(channel->holds);
        channel->holds = NULL;
        return true;
    }
    const pt_hold *fewer = pt_block_remove(channel->holds, place);
    channel->holds = fewer ? fewer : channel->holds;
    return fewer != NULL;
}

static bool store_hold(pt_channel *channel, const pt_hold *hold)
{
    if (pt_hold_is_empty(hold)) {
        return remove_stored_hold(channel, hold->action);
    }
    const int count = pt_count(channel->holds);
    const int place = place_of_hold(channel, hold->action);
    const bool is_new = !has_stored_hold(channel, place, hold->action);
    pt_hold *holds = pt_block_resize(channel->holds, &pt_holds_type, count + is_new);
    if (!holds) {
        return false;
    }
    if (is_new) {
        memmove(holds + place + 1, holds + place, (size_t)(count - place) * sizeof *holds);
    }
    holds[place] = *hold;
    channel->holds = holds;
    return true;
}

bool pt_channel_set_hold(pt_channel *channel, int current, const pt_hold *hold)
{
    if (hold->action != current) {
        return store_hold(channel, hold);
    }
    channel->pin = hold->pin;
    channel->pole = hold->pole;
    channel->frozen = hold->frozen;
    channel->frozen_rotation = hold->frozen_rotation;
    return true;
}

pt_hold *pt_channel_edit_holds(pt_channel *channel)
{
    pt_hold *holds = pt_block_resize(channel->holds, &pt_holds_type, pt_count(channel->holds));
    channel->holds = holds ? holds : channel->holds;
    return holds;
}

static bool lists(const pt_constraint *constraint, int action)
{
    return pt_count(constraint->actions) > 0 && pt_constraint_applies_to(constraint, action);
}

bool pt_constraint_add_action(pt_constraint *constraint, int action)
{
    if (lists(constraint, action)) {
        return true;
    }
    int place = pt_count(constraint->actions);
    int *actions = pt_block_resize(constraint->actions, &pt_ints_type, place + 1);
    if (!actions) {
        return false;
    }
    for (; place > 0 && actions[place - 1] > action; place--) {
        actions[place] = actions[place - 1];
    }
    actions[place] = action;
    constraint->actions = actions;
    return true;
}

bool pt_constraint_remove_action(pt_constraint *constraint, int action)
{
    for (int i = 0; i < pt_count(constraint->actions); i++) {
        if (constraint->actions[i] == action) {
            const int *fewer = pt_block_remove(constraint->actions, i);
            constraint->actions = fewer ? fewer : constraint->actions;
            return fewer != NULL;
        }
    }
    return true;
}

bool pt_pose_refers_to(const pt_channel *pose, int current, int action)
{
    bool refers = false;
    for (int bone = 0; !refers && bone < pt_count(pose); bone++) {
        refers = is_held(&pose[bone], current, action);
        for (int i = 0; i < pt_count(pose[bone].constraints); i++) {
            refers |= lists(&pose[bone].constraints[i], action);
        }
    }
    return refers;
}

static bool quats_equal(pt_quat a, pt_quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static bool holds_equal(const pt_hold *a, const pt_hold *b)
{
    return a->pin.has_position == b->pin.has_position && a->pin.has_rotation == b->pin.has_rotation &&
           a->pole.given == b->pole.given && a->frozen == b->frozen &&
           (!a->pin.has_position || pt_vec3_equal(a->pin.position, b->pin.position)) &&
           (!a->pin.has_rotation || quats_equal(a->pin.rotation, b->pin.rotation)) &&
           (!a->pole.given || pt_vec3_equal(a->pole.position, b->pole.position)) &&
           (!a->frozen || quats_equal(a->frozen_rotation, b->frozen_rotation));
}

/* Whether `other` has every hold that `channel` has. */
static bool holds_are_in(const pt_channel *channel, int current, const pt_channel *other, int other_action)
{
    bool same = true;
    for (int i = -1; same && i < pt_count(channel->holds); i++) {
        const pt_hold ours = i < 0 ? pt_channel_hold(channel, current, current) : channel->holds[i];
        const pt_hold theirs = pt_channel_hold(other, other_action, ours.action);
        same = holds_equal(&ours, &theirs);
    }
    return same;
}

bool pt_pose_equal(const pt_channel *a, int a_current, const pt_channel *b, int b_current)
{
    if (a == b && a_current == b_current) {
        return true;
    }
    bool same = true;
    for (int bone = 0; same && bone < pt_count(a); bone++) {
        /* A channel's edits and its settings for IK come before what holds it. */
        same = memcmp(&a[bone], &b[bone], offsetof(pt_channel, frozen)) == 0 &&
               a[bone].constraints == b[bone].constraints &&
               holds_are_in(&a[bone], a_current, &b[bone], b_current) &&
               holds_are_in(&b[bone], b_current, &a[bone], a_current);
    }
    return same;
}

static pt_channel *edit_channel(const pt_channel **link, int bone)
{
    pt_channel *pose = pt_block_edit(*link);
    *link = pose ? pose : *link;
    return pose ? &pose[bone] : NULL;
}

static pt_constraint *edit_constraint(const pt_channel **pose, int bone, int place)
{
    pt_channel *channel = edit_channel(pose, bone);
    pt_constraint *constraints = channel ? pt_block_edit(channel->constraints) : NULL;
    if (!constraints) {
        return NULL;
    }
    channel->constraints = constraints;
    return &constraints[place];
}

bool pt_pose_switch_action(const pt_channel **pose, int current, int next)
{
    for (int bone = 0; current != next && bone < pt_count(*pose); bone++) {
        const pt_hold leaving = pt_channel_hold(&(*pose)[bone], current, current);
        const pt_hold coming = pt_channel_hold(&(*pose)[bone], current, next);
        if (pt_hold_is_empty(&leaving) && pt_hold_is_empty(&coming)) {
            continue;
        }
        pt_channel *channel = edit_channel(pose, bone);
        if (!channel || !store_hold(channel, &leaving) || !remove_stored_hold(channel, next) ||
            !pt_channel_set_hold(channel, next, &coming)) {
            return false;
        }
    }
    return true;
}

static bool copy_hold(const pt_channel **pose, int bone, int current, int from, int to)
{
    pt_hold hold = pt_channel_hold(&(*pose)[bone], current, from);
    hold.action = to;
    pt_channel *channel = edit_channel(pose, bone);
    return channel && pt_channel_set_hold(channel, current, &hold);
}

/* With `alone`, only the constraints that are for `from` and no other action. */
static bool share_constraints(const pt_channel **pose, int from, int to, bool alone)
{
    for (int bone = 0; bone < pt_count(*pose); bone++) {
        for (int i = 0; i < pt_count((*pose)[bone].constraints); i++) {
            const pt_constraint *seen = &(*pose)[bone].constraints[i];
            if (!lists(seen, from) || lists(seen, to) || (alone && pt_count(seen->actions) > 1)) {
                continue;
            }
            pt_constraint *constraint = edit_constraint(pose, bone, i);
            if (!constraint || !pt_constraint_add_action(constraint, to)) {
                return false;
            }
        }
    }
    return true;
}

bool pt_pose_copy_action(const pt_channel **pose, int current, int from, int to)
{
    for (int bone = 0; bone < pt_count(*pose); bone++) {
        if (is_held(&(*pose)[bone], current, from) && !copy_hold(pose, bone, current, from, to)) {
            return false;
        }
    }
    return share_constraints(pose, from, to, false);
}

static bool drop_hold(const pt_channel **pose, int bone, int action)
{
    pt_channel *channel = edit_channel(pose, bone);
    return channel && remove_stored_hold(channel, action);
}

bool pt_pose_adopt_unassigned(const pt_channel **pose, int current)
{
    for (int bone = 0; bone < pt_count(*pose); bone++) {
        const pt_channel *channel = &(*pose)[bone];
        if (is_held(channel, current, PT_NO_ACTION) && !is_held(channel, current, current) &&
            !(copy_hold(pose, bone, current, PT_NO_ACTION, current) && drop_hold(pose, bone, PT_NO_ACTION))) {
            return false;
        }
    }
    return share_constraints(pose, PT_NO_ACTION, current, true);
}

bool pt_pose_inherit_constraints(const pt_channel **pose, int current)
{
    return share_constraints(pose, PT_NO_ACTION, current, false);
}

static bool forget_in_constraint(const pt_channel **pose, int bone, int place, int action)
{
    if (pt_count((*pose)[bone].constraints[place].actions) > 1) {
        pt_constraint *constraint = edit_constraint(pose, bone, place);
        return constraint && pt_constraint_remove_action(constraint, action);
    }
    pt_channel *channel = edit_channel(pose, bone);
    const pt_constraint *fewer = channel ? pt_block_remove(channel->constraints, place) : NULL;
    if (fewer) {
        channel->constraints = fewer;
    }
    return fewer != NULL;
}

bool pt_pose_forget_action(const pt_channel **pose, int action)
{
    bool good = true;
    for (int bone = 0; good && bone < pt_count(*pose); bone++) {
        good = !(*pose)[bone].holds || drop_hold(pose, bone, action);
        for (int i = pt_count((*pose)[bone].constraints) - 1; good && i >= 0; i--) {
            good =
                !lists(&(*pose)[bone].constraints[i], action) || forget_in_constraint(pose, bone, i, action);
        }
    }
    return good;
}

static bool renumber_holds(pt_channel *channel, int first, int shift)
{
    pt_hold *holds = channel ? pt_channel_edit_holds(channel) : NULL;
    for (int i = 0; i < pt_count(holds); i++) {
        holds[i].action += holds[i].action >= first ? shift : 0;
    }
    return holds != NULL;
}

static bool renumber_constraint(pt_constraint *constraint, int first, int shift)
{
    int *actions = constraint ? pt_block_edit(constraint->actions) : NULL;
    if (!actions) {
        return false;
    }
    for (int i = 0; i < pt_count(actions); i++) {
        actions[i] += actions[i] >= first ? shift : 0;
    }
    constraint->actions = actions;
    return true;
}

bool pt_pose_renumber_actions(const pt_channel **pose, int first, int shift)
{
    bool good = true;
    for (int bone = 0; good && bone < pt_count(*pose); bone++) {
        good = !(*pose)[bone].holds || renumber_holds(edit_channel(pose, bone), first, shift);
        for (int i = 0; good && i < pt_count((*pose)[bone].constraints); i++) {
            good = !(*pose)[bone].constraints[i].actions ||
                   renumber_constraint(edit_constraint(pose, bone, i), first, shift);
        }
    }
    return good;
}
