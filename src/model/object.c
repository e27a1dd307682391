#include "model/object.h"

#define OBJECT_FIELDS(ROW, T)                                                                             \
    ROW(T, TEXT, name, "name", .required = true)                                                          \
    ROW(T, TEXT, parent.object, "parent_object")                                                          \
    ROW(T, TEXT, parent.bone, "parent_bone")                                                              \
    ROW(T, LINK, armature, "armature", .linked = &pt_armature_schema, .required = true)                   \
    ROW(T, LINK, bindings, "bindings", .linked = &pt_bindings_schema)                                     \
    ROW(T, LINK, joints, "pose", .linked = &pt_joint_settings_schema, .required = true, .by_value = true) \
    ROW(T, LINK, targets, "targets", .linked = &pt_action_targets_schema, .by_value = true)               \
    ROW(T, INT, action, "action", .initial = {PT_NO_ACTION}, PT_AT_LEAST(0), .is_view = true)             \
    ROW(T, FLOATS, typed_degrees, "typed_degrees")                                                        \
    ROW(T, LINK, face, "face", .linked = &pt_face_schema)                                                 \
    ROW(T, UNSAVED, expression_weights, "expression_weights")                                             \
    ROW(T, LINK, edits, "edits", .linked = &pt_curves_schema, .by_value = true)

PT_DEFINE_SCHEMA(pt_objects_type, pt_objects_schema, pt_object, OBJECT_FIELDS, PT_OWNER_OBJECT);

void pt_object_drop_edits(pt_object *object)
{
    pt_block_release(object->edits);
    object->edits = NULL;
}

bool pt_object_has_scope_for(const pt_object *object, int action)
{
    bool found = pt_targets_of_action(object->targets, action) != NULL;
    for (int bone = 0; !found && bone < pt_count(object->joints); bone++) {
        for (int i = 0; i < pt_count(object->joints[bone].constraints); i++) {
            found |= pt_constraint_lists_action(&object->joints[bone].constraints[i], action);
        }
    }
    return found;
}

pt_joint_settings *pt_object_edit_joints(pt_object *object)
{
    pt_joint_settings *joints = pt_block_edit(object->joints);
    object->joints = joints ? joints : object->joints;
    return joints;
}

pt_constraint *pt_object_edit_constraints(pt_object *object, int bone)
{
    pt_joint_settings *joints = pt_object_edit_joints(object);
    if (!joints) {
        return NULL;
    }
    const pt_constraint **link = &joints[bone].constraints;
    pt_constraint *constraints = pt_block_resize(*link, &pt_constraints_type, pt_count(*link));
    *link = constraints ? constraints : *link;
    return constraints;
}

bool pt_object_remove_constraint(pt_object *object, int bone, int index)
{
    pt_joint_settings *joints = pt_object_edit_joints(object);
    const pt_constraint *fewer = joints ? pt_block_remove(joints[bone].constraints, index) : NULL;
    if (fewer) {
        joints[bone].constraints = fewer;
    }
    return fewer != NULL;
}

bool pt_object_set_target(pt_object *object, int action, int bone, const pt_joint_target *target)
{
    return pt_targets_set_joint(&object->targets, action, pt_count(object->joints), bone, target);
}

/* With `alone`, only the constraints that are for `from` and no other action. */
static bool copy_constraint_scope(pt_object *object, int from, int to, bool alone)
{
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        for (int i = 0; i < pt_count(object->joints[bone].constraints); i++) {
            const pt_constraint *current = &object->joints[bone].constraints[i];
            if (!pt_constraint_lists_action(current, from) || pt_constraint_lists_action(current, to) ||
                (alone && pt_count(current->actions) > 1)) {
                continue;
            }
            pt_constraint *constraints = pt_object_edit_constraints(object, bone);
            if (!constraints || !pt_constraint_add_action(&constraints[i], to)) {
                return false;
            }
        }
    }
    return true;
}

static pt_joint_target target_in(const pt_object *object, int action, int bone)
{
    return *pt_joint_target_at(pt_targets_of_action(object->targets, action), bone);
}

static bool copy_targets(pt_object *object, int from, int to)
{
    if (!pt_targets_of_action(object->targets, to)) {
        return pt_targets_set_action(&object->targets, to, pt_targets_of_action(object->targets, from));
    }
    bool good = true;
    for (int bone = 0; good && bone < pt_count(object->joints); bone++) {
        const pt_joint_target target = target_in(object, from, bone);
        good = pt_joint_target_is_empty(&target) || pt_object_set_target(object, to, bone, &target);
    }
    return good;
}

bool pt_object_copy_scope(pt_object *object, int from, int to)
{
    return copy_targets(object, from, to) && copy_constraint_scope(object, from, to, false);
}

bool pt_object_adopt_unassigned(pt_object *object)
{
    bool good = true;
    for (int bone = 0; good && bone < pt_count(object->joints); bone++) {
        const pt_joint_target target = target_in(object, PT_NO_ACTION, bone);
        if (!pt_joint_target_is_empty(&target) && pt_joint_target_is_empty(pt_object_target(object, bone))) {
            good = pt_object_set_target(object, object->action, bone, &target) &&
                   pt_object_set_target(object, PT_NO_ACTION, bone, &(pt_joint_target){0});
        }
    }
    return good && copy_constraint_scope(object, PT_NO_ACTION, object->action, true);
}

bool pt_object_inherit_constraints(pt_object *object)
{
    return copy_constraint_scope(object, PT_NO_ACTION, object->action, false);
}

static bool forget_in_constraint(pt_object *object, int bone, int index, int action)
{
    if (pt_count(object->joints[bone].constraints[index].actions) == 1) {
        return pt_object_remove_constraint(object, bone, index);
    }
    pt_constraint *constraints = pt_object_edit_constraints(object, bone);
    return constraints && pt_constraint_remove_action(&constraints[index], action);
}

bool pt_object_forget_action(pt_object *object, int action)
{
    bool good = pt_targets_set_action(&object->targets, action, NULL);
    for (int bone = 0; good && bone < pt_count(object->joints); bone++) {
        for (int i = pt_count(object->joints[bone].constraints) - 1; good && i >= 0; i--) {
            good = !pt_constraint_lists_action(&object->joints[bone].constraints[i], action) ||
                   forget_in_constraint(object, bone, i, action);
        }
    }
    return good;
}

static bool renumber_targets(pt_object *object, int first, int shift)
{
    pt_action_targets *targets = pt_block_edit(object->targets);
    for (int i = 0; i < pt_count(targets); i++) {
        targets[i].action += targets[i].action >= first ? shift : 0;
    }
    object->targets = targets ? targets : object->targets;
    return targets != NULL;
}

static bool renumber_constraint(pt_object *object, int bone, int index, int first, int shift)
{
    pt_constraint *constraints = pt_object_edit_constraints(object, bone);
    int *actions = constraints ? pt_block_edit(constraints[index].actions) : NULL;
    if (!actions) {
        return false;
    }
    for (int i = 0; i < pt_count(actions); i++) {
        actions[i] += actions[i] >= first ? shift : 0;
    }
    constraints[index].actions = actions;
    return true;
}

bool pt_object_renumber_actions(pt_object *object, int first, int shift)
{
    bool good = !object->targets || renumber_targets(object, first, shift);
    for (int bone = 0; good && bone < pt_count(object->joints); bone++) {
        for (int i = 0; good && i < pt_count(object->joints[bone].constraints); i++) {
            good = !object->joints[bone].constraints[i].actions ||
                   renumber_constraint(object, bone, i, first, shift);
        }
    }
    return good;
}
