#include "commands/scope_options.h"

#include "anim/curve_edit.h"
#include "commands/constraint_options.h"
#include "model/joint_targets.h"

static bool spread(pt_channel *channel, int current, int action_count, pt_hold_part part)
{
    bool good = true;
    for (int action = PT_NO_ACTION; good && action < action_count; action++) {
        pt_hold hold = pt_channel_hold(channel, current, action);
        if (part == PT_HOLD_PIN) {
            hold.pin = channel->pin;
        } else if (part == PT_HOLD_POLE) {
            hold.pole = channel->pole;
        } else {
            hold.frozen = channel->frozen;
            hold.frozen_rotation = channel->frozen_rotation;
        }
        good = pt_channel_set_hold(channel, current, &hold);
    }
    return good;
}

pt_status pt_call_spread_hold(const pt_call *call, int joint, pt_hold_part part)
{
    pt_editor *editor = call->editor;
    int scope = PT_SCOPE_CURRENT;
    if (!pt_call_choice_option(call, "actions", PT_SCOPE_NAMES, &scope)) {
        return call->error->status;
    }
    if (scope == PT_SCOPE_CURRENT) {
        return PT_OK;
    }
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
    bool good = pose != NULL;
    for (int bone = 0; good && bone < pt_count(pose); bone++) {
        good = (joint != PT_NO_BONE && bone != joint) || spread(&pose[bone], pt_editor_object(editor)->action,
                                                                pt_count(editor->document->actions), part);
    }
    return good ? PT_OK : pt_fail_memory(call->error);
}

bool pt_editor_shares_constraint(const pt_editor *editor, const pt_constraint *constraint)
{
    const int current = pt_editor_object(editor)->action;
    bool has_other = false;
    for (int i = 0; i < pt_count(constraint->actions); i++) {
        has_other |= constraint->actions[i] != current && constraint->actions[i] != PT_NO_ACTION;
    }
    return has_other && current != PT_NO_ACTION && pt_constraint_applies_to(constraint, current);
}

/* The action's keys of one constraint's influence go to another. */
static bool rename_curve(const pt_document **document, int index, const pt_curve *like, const char *name)
{
    if (index == PT_NO_ACTION || !pt_curves_find_like((*document)->actions[index].curves, like)) {
        return true;
    }
    pt_action *action = pt_document_edit_action(document, index);
    pt_curve *curve = action ? pt_curves_find_or_add(&action->curves, like) : NULL;
    if (curve) {
        pt_text_link_assign(&curve->constraint, name);
    }
    return curve != NULL;
}

static bool keep_for_current_action(pt_editor *editor, pt_bone_handle owner, int place)
{
    pt_constraint *constraints = pt_document_edit_constraints(&editor->document, owner);
    if (!constraints) {
        return false;
    }
    pt_block_release(constraints[place].actions);
    constraints[place].actions = NULL;
    return pt_constraint_add_action(&constraints[place], pt_editor_object(editor)->action);
}

pt_status pt_editor_unshare_constraint(pt_editor *editor, int joint, int *place, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    pt_constraint copy = object->pose[joint].constraints[*place];
    if (!pt_editor_shares_constraint(editor, &copy)) {
        return PT_OK;
    }
    if (pt_count(object->pose[joint].constraints) >= PT_MAX_CONSTRAINTS) {
        return pt_fail(error, PT_BAD_INPUT, "a joint has at most %d constraints", PT_MAX_CONSTRAINTS);
    }
    const pt_bone_handle owner = {editor->object, joint};
    const pt_curve like = pt_influence_curve(object->armature->bones[joint].name, copy.name);
    copy.name = NULL;
    copy.unkeyed_influence = 0;
    pt_block_retain_links(&pt_constraints_type, &copy);
    copy.name = pt_editor_unused_constraint_name(editor, joint, copy.kind);
    bool good = copy.name && pt_constraint_remove_action(&copy, object->action) &&
                keep_for_current_action(editor, owner, *place) &&
                pt_document_insert_constraint(&editor->document, owner, (*place)++, &copy);
    for (int i = 0; good && i < pt_count(copy.actions); i++) {
        good = rename_curve(&editor->document, copy.actions[i], &like, copy.name);
    }
    pt_block_release_links(&pt_constraints_type, &copy);
    return good ? PT_OK : pt_fail_memory(error);
}
