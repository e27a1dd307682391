/* Handing a joint, such as a prop's, from one holder to the next in the course of an action. */
#include "anim/curve_edit.h"
#include "commands/constraint_options.h"
#include "editor/keying.h"
#include "editor/selection.h"
#include "eval/action_scope.h"
#include "model/joint_targets.h"
#include "rig/constraint_solver.h"

/* So that the holder takes the joint where it is seen now, whatever held it until then. */
static pt_status find_inverse(const pt_call *call, int joint, pt_bone_handle holder, pt_affine *inverse)
{
    pt_editor *editor = call->editor;
    const pt_skeleton *seen = pt_editor_skeleton(editor, call->error);
    if (!seen) {
        return call->error->status;
    }
    const pt_affine leader = pt_constraint_target_matrix(
        &(pt_constraint_target){&editor->posed.skeletons[holder.object], holder.bone}, 0);
    const pt_affine local = pt_affine_from_transform(&editor->posed.unconstrained[editor->object][joint]);
    const pt_affine unheld = pt_affine_mul(pt_skeleton_parent_space(seen, joint), &local);
    pt_affine into_leader;
    pt_affine into_unheld;
    if (!pt_affine_invert(&leader, &into_leader) || !pt_affine_invert(&unheld, &into_unheld)) {
        return pt_fail(call->error, PT_BAD_INPUT, "the joint or its holder is scaled flat");
    }
    *inverse = pt_affine_mul(&into_unheld, &seen->placement);
    *inverse = pt_affine_mul(&seen->world[joint], inverse);
    *inverse = pt_affine_mul(&into_leader, inverse);
    return PT_OK;
}

/* It counts only where the current action keys it. */
static pt_status add_holder(const pt_call *call, pt_bone_handle owner, pt_bone_handle holder)
{
    pt_editor *editor = call->editor;
    const int count = pt_count(pt_editor_object(editor)->pose[owner.bone].constraints);
    pt_constraint made = {.kind = PT_CHILD_OF,
                          .target = pt_document_reference_to(editor->document, owner.object, holder),
                          .axes = PT_ALL_AXES};
    if (count >= PT_MAX_CONSTRAINTS) {
        return pt_fail(call->error, PT_BAD_INPUT, "a joint has at most %d constraints", PT_MAX_CONSTRAINTS);
    }
    if (find_inverse(call, owner.bone, holder, &made.inverse) != PT_OK) {
        return call->error->status;
    }
    made.name = pt_editor_unused_constraint_name(editor, owner.bone, PT_CHILD_OF);
    const bool good = made.name && pt_constraint_add_action(&made, pt_editor_object(editor)->action) &&
                      pt_document_insert_constraint(&editor->document, owner, count, &made);
    pt_block_release(made.actions);
    pt_block_release(made.name);
    return good ? PT_OK : pt_fail_memory(call->error);
}

/* The influence is `before` up to the present time, and from there on jumps to `after`. */
static pt_status key_jump(const pt_call *call, const pt_curve *like, float before, float after)
{
    const float time = call->editor->time;
    pt_action *action = pt_editor_edit_keys(call->editor, call->error);
    if (!action ||
        (!pt_curves_find_like(action->curves, like) &&
         pt_action_key_value(action, like, 0, &before, NULL, call->error) != PT_OK) ||
        pt_action_key_value(action, like, time, &after, NULL, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_curve *curve = pt_curves_find_or_add(&action->curves, like);
    return curve && pt_curve_set_mode(curve, (pt_time_range){0, time}, PT_STEP) ? PT_OK
                                                                                : pt_fail_memory(call->error);
}

static pt_status pass(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_bone_handle owner = {editor->object, PT_NO_BONE};
    pt_bone_handle holder;
    if (!pt_call_joint(call, pt_call_text(call, 0), &owner.bone) ||
        !pt_call_target(call, pt_call_text(call, 1), true, &holder)) {
        return call->error->status;
    }
    if (holder.object == owner.object && holder.bone == PT_NO_BONE) {
        return pt_fail(call->error, PT_BAD_INPUT, "pass it to a joint or to another object");
    }
    if (!pt_editor_ensure_action(editor, call->error) || add_holder(call, owner, holder) != PT_OK) {
        return call->error->status;
    }
    const int count = pt_count(pt_editor_object(editor)->pose[owner.bone].constraints);
    for (int i = 0; i < count; i++) {
        const pt_object *object = pt_editor_object(editor);
        const pt_constraint *constraint = &object->pose[owner.bone].constraints[i];
        const pt_curve like = pt_influence_curve(object->armature->bones[owner.bone].name, constraint->name);
        if (constraint->kind == PT_CHILD_OF && pt_constraint_is_active(editor->document, owner, i) &&
            key_jump(call, &like, pt_constraint_default_influence(constraint, object->action),
                     i == count - 1 ? 1 : 0) != PT_OK) {
            return call->error->status;
        }
    }
    pt_report(&editor->hooks.notices, "%s has it from %.2f s on", pt_call_text(call, 1),
              (double)editor->time);
    return PT_OK;
}

const pt_command pt_handover_commands[] = {
    {"pass", "JOINT TARGET", "Key a hand-over: from now on the target carries the joint, from where it is.",
     pass},
    {0},
};
