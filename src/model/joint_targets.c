#include "model/joint_targets.h"

#include <string.h>

#define TARGET_FIELDS(ROW, T)                            \
    ROW(T, FLAG, pin.has_position, "pinned")             \
    ROW(T, FLAG, pin.has_rotation, "pin_holds_rotation") \
    ROW(T, FLOATS, pin.position, "pin_position")         \
    ROW(T, FLOATS, pin.rotation, "pin_rotation")         \
    ROW(T, FLAG, pole.given, "has_pole")                 \
    ROW(T, FLOATS, pole.position, "pole")                \
    ROW(T, FLAG, frozen, "frozen")                       \
    ROW(T, FLOATS, frozen_rotation, "frozen_rotation")

PT_DEFINE_SCHEMA(pt_joint_targets_type, pt_joint_targets_schema, pt_joint_target, TARGET_FIELDS,
                 PT_OWNER_NONE);

#define ACTION_FIELDS(ROW, T)                                                \
    ROW(T, INT, action, "action", .initial = {PT_NO_ACTION}, PT_AT_LEAST(0)) \
    ROW(T, LINK, joints, "joints", .linked = &pt_joint_targets_schema, .required = true, .by_value = true)

PT_DEFINE_SCHEMA(pt_action_targets_type, pt_action_targets_schema, pt_action_targets, ACTION_FIELDS,
                 PT_OWNER_NONE);

/* Where the action's entry is, or would go. */
static int index_of_action(const pt_action_targets *targets, int action)
{
    int index = 0;
    while (index < pt_count(targets) && targets[index].action < action) {
        index++;
    }
    return index;
}

const pt_joint_target *pt_targets_of_action(const pt_action_targets *targets, int action)
{
    for (int i = 0; i < pt_count(targets); i++) {
        if (targets[i].action == action) {
            return targets[i].joints;
        }
    }
    return NULL;
}

static bool has_any_target(const pt_joint_target *joints)
{
    for (int bone = 0; bone < pt_count(joints); bone++) {
        if (!pt_joint_target_is_empty(&joints[bone])) {
            return true;
        }
    }
    return false;
}

bool pt_targets_set_action(const pt_action_targets **targets, int action, const pt_joint_target *joints)
{
    const int count = pt_count(*targets);
    const int index = index_of_action(*targets, action);
    const bool is_new = !pt_targets_of_action(*targets, action);
    const bool is_empty = !has_any_target(joints);
    if (is_new && is_empty) {
        return true;
    }
    pt_action_targets *edited = is_empty ? pt_block_remove(*targets, index)
                                         : pt_block_resize(*targets, &pt_action_targets_type, count + is_new);
    if (!edited) {
        return false;
    }
    *targets = edited;
    if (is_new) {
        memmove(edited + index + 1, edited + index, (size_t)(count - index) * sizeof *edited);
        edited[index] = (pt_action_targets){.action = action};
    }
    if (!is_empty) {
        pt_block_retain(joints);
        pt_block_release(edited[index].joints);
        edited[index].joints = joints;
    }
    return true;
}

/* Zeroes the numbers that are unused, so that equal targets have equal fields. */
static pt_joint_target without_unused(const pt_joint_target *target)
{
    pt_joint_target used = {.frozen = target->frozen};
    used.pin = target->pin.has_position ? target->pin : used.pin;
    used.pole = target->pole.given ? target->pole : used.pole;
    used.frozen_rotation = target->frozen ? target->frozen_rotation : used.frozen_rotation;
    return used;
}

bool pt_targets_set_joint(const pt_action_targets **targets, int action, int bone_count, int bone,
                          const pt_joint_target *target)
{
    const pt_joint_target *old = pt_targets_of_action(*targets, action);
    if (pt_joint_target_is_empty(target) && pt_joint_target_is_empty(pt_joint_target_at(old, bone))) {
        return true;
    }
    pt_joint_target *joints = pt_block_create(&pt_joint_targets_type, bone_count);
    if (!joints) {
        return false;
    }
    if (old) {
        memcpy(joints, old, (size_t)bone_count * sizeof *joints);
    }
    joints[bone] = without_unused(target);
    const bool good = pt_targets_set_action(targets, action, joints);
    pt_block_release(joints);
    return good;
}

int pt_ik_rig_pin_count(pt_ik_rig rig)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(rig.targets); bone++) {
        count += rig.targets[bone].pin.has_position;
    }
    return count;
}
