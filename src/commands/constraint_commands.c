/* Adding, changing and deleting constraints, their influences, and hand-overs. */
#include "base/text.h"
#include "commands/constraint_options.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/constraints.h"
#include "editor/keying.h"
#include "editor/unkeyed_edits.h"
#include "ops/shared_constraints.h"

static pt_status read_target(const pt_call *call, const char *text, pt_bone_handle *target)
{
    if (pt_call_target(call, text, true, target) != PT_OK) {
        return call->error->status;
    }
    if (target->object == call->editor->selection.object && target->bone == PT_NO_BONE) {
        return pt_call_fail(call, "\"%s\" is the joint's own object; name a joint or another object", text);
    }
    return PT_OK;
}

static pt_status set_target(const pt_call *call, const char *text, pt_constraint_edit *edit)
{
    pt_bone_handle target;
    if (read_target(call, text, &target) != PT_OK) {
        return call->error->status;
    }
    pt_constraint_edit_set_target(edit, target);
    return PT_OK;
}

/* A bone that is called "none" or "new" wins over those words. */
static pt_status apply_pole_option(const pt_call *call, pt_constraint_edit *edit)
{
    const char *text = pt_call_option(call, "pole", NULL);
    if (!text) {
        return PT_OK;
    }
    const bool is_bone = pt_armature_find(pt_editor_object(call->editor)->armature, text) != PT_NO_BONE;
    const int word = is_bone ? -1 : pt_text_choice(text, "none|new");
    if (word == 0) {
        pt_bone_reference_release(&edit->constraint.pole);
        return PT_OK;
    }
    if (word == 1) {
        return pt_constraint_edit_add_pole_control(edit, call->error);
    }
    pt_bone_handle pole;
    if (read_target(call, text, &pole) != PT_OK) {
        return call->error->status;
    }
    pt_constraint_edit_set_pole(edit, pole);
    return PT_OK;
}

static pt_status apply_scope_option(const pt_call *call, pt_action_scope fallback, pt_constraint_edit *edit)
{
    pt_action_scope scope = fallback;
    if (pt_call_scope_option(call, &scope) != PT_OK) {
        return call->error->status;
    }
    return pt_constraint_edit_set_scope(edit, scope, call->error);
}

/* With no target named, the target is the other of two selected joints. IK may be left without a target. */
static pt_status choose_target(const pt_call *call, pt_constraint_edit *edit)
{
    if (edit->constraint.kind == PT_LIMIT_ROTATION) {
        if (call->count > 2 || edit->constraint.axes == 0) {
            return pt_call_fail(call, "limit-rotation takes no target, but x=, y= or z=MIN:MAX");
        }
        return PT_OK;
    }
    if (call->count > 2) {
        return set_target(call, pt_call_text(call, 2), edit);
    }
    if (!pt_constraint_edit_target_selection(edit) && edit->constraint.kind != PT_IK) {
        return pt_call_fail(call, "%s needs a target: a joint, an object or OBJECT/JOINT",
                            pt_call_text(call, 1));
    }
    return PT_OK;
}

static pt_status add_constraint(const pt_call *call, pt_constraint_edit *edit)
{
    pt_constraint *constraint = &edit->constraint;
    if (pt_call_constraint_options(call, pt_constraint_edit_joint(edit), constraint) != PT_OK ||
        pt_constraint_edit_set_name(edit, pt_call_option(call, "name", NULL), call->error) != PT_OK ||
        choose_target(call, edit) != PT_OK || apply_pole_option(call, edit) != PT_OK) {
        return call->error->status;
    }

    /* The target control is added after any pole control, so that the target ends up selected. */
    const bool needs_control = constraint->kind == PT_IK && !pt_bone_reference_is_given(&constraint->target);
    if ((needs_control && pt_constraint_edit_add_target_control(edit, call->error) != PT_OK) ||
        apply_scope_option(call, pt_constraint_edit_default_scope(edit), edit) != PT_OK ||
        pt_constraint_edit_commit(edit, pt_constraint_edit_final_count(edit) - 1, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_report(&call->editor->hooks.notices, "Added \"%s\" to %s%s", constraint->name, edit->joint_name,
              constraint->actions ? "" : ", in all actions");
    return PT_OK;
}

static pt_status constrain(const pt_call *call)
{
    int joint = PT_NO_BONE;
    int kind = 0;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        pt_call_choice_argument(call, 1, PT_CONSTRAINT_NAMES, &kind) != PT_OK) {
        return call->error->status;
    }
    pt_constraint_edit edit = pt_constraint_edit_new(call->editor, joint, (pt_constraint_kind)kind);
    const pt_status status = add_constraint(call, &edit);
    pt_constraint_edit_release(&edit);
    return status;
}

static pt_status change_constraint(const pt_call *call, pt_constraint_edit *edit)
{
    const char *target = pt_call_option(call, "target", NULL);
    const char *order = pt_call_option(call, "order", NULL);
    const float old_along = edit->constraint.along;
    if (pt_call_constraint_options(call, pt_constraint_edit_joint(edit), &edit->constraint) != PT_OK ||
        (target && set_target(call, target, edit) != PT_OK) || apply_pole_option(call, edit) != PT_OK ||
        (pt_call_option(call, "actions", NULL) &&
         apply_scope_option(call, PT_SCOPE_CURRENT, edit) != PT_OK)) {
        return call->error->status;
    }
    edit->has_new_target |= edit->constraint.along != old_along;
    const int count = pt_constraint_edit_final_count(edit);
    int number = edit->index + 1;
    if (order && (!pt_text_to_int(order, &number) || number < 1 || number > count)) {
        return pt_call_fail(call, "order is from 1 to %d, not \"%s\"", count, order);
    }
    return pt_constraint_edit_commit(edit, number - 1, call->error);
}

/* Reads "JOINT [CONSTRAINT]". */
static pt_status read_constraint(const pt_call *call, int *joint, int *index)
{
    if (pt_call_joint_argument(call, 0, joint) != PT_OK) {
        return call->error->status;
    }
    return pt_call_constraint(call, *joint, pt_call_text_or(call, 1, NULL), index);
}

static pt_status set(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const bool sets_scope = pt_call_option(call, "actions", NULL) != NULL;
    pt_bone_handle owner = {editor->selection.object, PT_NO_BONE};
    int index = 0;
    if (read_constraint(call, &owner.bone, &index) != PT_OK ||
        (!sets_scope && pt_constraint_unshare(&editor->document, owner, &index, call->error) != PT_OK)) {
        return call->error->status;
    }
    pt_constraint_edit edit = pt_constraint_edit_existing(editor, owner.bone, index);
    const pt_status status = change_constraint(call, &edit);
    pt_constraint_edit_release(&edit);
    return status;
}

static pt_status delete_constraint(const pt_call *call)
{
    int joint = PT_NO_BONE;
    int index = 0;
    pt_action_scope scope = PT_SCOPE_CURRENT;
    if (read_constraint(call, &joint, &index) != PT_OK || pt_call_scope_option(call, &scope) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_delete_constraint(call->editor, joint, index, scope, call->error);
}

const pt_command pt_constraint_commands[] = {
    {"constrain",
     "JOINT " PT_CONSTRAINT_NAMES " [TARGET] [name=NAME] " PT_CONSTRAINT_USAGE " " PT_SCOPE_USAGE,
     "Make a joint follow a target in the current action. A TARGET is a joint, an object or OBJECT/JOINT. An "
     "ik constraint with no target gets a new control bone.",
     constrain},
    {"constraint set", "JOINT [CONSTRAINT] [target=TARGET] [order=N] " PT_CONSTRAINT_USAGE " " PT_SCOPE_USAGE,
     "Change the named constraint of a joint, or its last constraint.", set},
    {"constraint delete", "JOINT [CONSTRAINT] " PT_SCOPE_USAGE,
     "Delete the named constraint of a joint, or its last constraint.", delete_constraint},
    {0},
};

/* Reads "JOINT SHARE [CONSTRAINT]". */
static pt_status read_influence(const pt_call *call, int *joint, int *index, float *influence)
{
    if (pt_call_joint_argument(call, 0, joint) != PT_OK ||
        pt_call_factor(call, pt_call_text(call, 1), influence) != PT_OK) {
        return call->error->status;
    }
    return pt_call_constraint(call, *joint, pt_call_text_or(call, 2, NULL), index);
}

static pt_property_path influence_path(const pt_call *call, int joint, int index)
{
    const pt_object *object = pt_editor_object(call->editor);
    return pt_influence_path(object->armature->bones[joint].name,
                             object->joints[joint].constraints[index].name);
}

static pt_status edit_influence(const pt_call *call)
{
    int joint = PT_NO_BONE;
    int index = 0;
    float influence = 0;
    if (read_influence(call, &joint, &index, &influence) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_edit_property(call->editor, influence_path(call, joint, index), 1, &influence,
                                   call->error);
}

static pt_status key_influence(const pt_call *call)
{
    int joint = PT_NO_BONE;
    int index = 0;
    float influence = 0;
    if (read_influence(call, &joint, &index, &influence) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_key_property(call->editor, influence_path(call, joint, index), 1, &influence,
                                  call->error);
}

const pt_command pt_influence_commands[] = {
    {"influence", "JOINT SHARE [CONSTRAINT]",
     "Set the influence of a joint's named or last constraint, from 0 to 1. This is an unkeyed edit, which "
     "key stores.",
     edit_influence},
    {"key influence", "JOINT SHARE [CONSTRAINT]",
     "Key only a constraint's influence. It fades from its own previous key, even in a clip with a key on "
     "every frame.",
     key_influence},
    {0},
};
