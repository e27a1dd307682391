#include "editor/constraints.h"

#include "base/text.h"

#include "editor/rigging/ik_controls.h"
#include "eval/action_scope.h"
#include "ik/pins.h"
#include "model/joint_targets.h"
#include "ops/shared_constraints.h"
#include "rig/constraint_solver.h"

static bool is_head_or_eye(const pt_bone *bone)
{
    return bone->role == PT_ROLE_HEAD || pt_role_on(bone->role, PT_LEFT) == PT_ROLE_EYE;
}

pt_constraint_edit pt_constraint_edit_new(pt_editor *editor, int joint, pt_constraint_kind kind)
{
    const pt_object *object = pt_editor_object(editor);
    const pt_bone *bone = &object->armature->bones[joint];
    return (pt_constraint_edit){
        .editor = editor,
        .joint_name = pt_block_retain(bone->name),
        .constraint = {.kind = kind,
                       .influence = 1,

                       .axes = kind == PT_LIMIT_ROTATION ? 0 : PT_ALL_AXES,
                       .aim = kind == PT_TRACK && is_head_or_eye(bone) ? PT_AIM_FORWARD : PT_AIM_BONE,
                       .inverse = PT_AFFINE_IDENTITY,
                       .chain = kind == PT_IK
                                    ? pt_ik_chain_of(object->armature, pt_object_ik_rig(object), joint)
                                    : 0},
        .index = -1,
        .has_new_target = true,
    };
}

pt_constraint_edit pt_constraint_edit_existing(pt_editor *editor, int joint, int index)
{
    const pt_object *object = pt_editor_object(editor);
    const pt_constraint_edit edit = {
        .editor = editor,
        .joint_name = pt_block_retain(object->armature->bones[joint].name),
        .constraint = object->joints[joint].constraints[index],
        .index = index,
    };
    pt_block_retain_links(&pt_constraints_type, &edit.constraint);
    return edit;
}

void pt_constraint_edit_release(pt_constraint_edit *edit)
{
    pt_block_release(edit->joint_name);
    pt_block_release_links(&pt_constraints_type, &edit->constraint);
    *edit = (pt_constraint_edit){0};
}

int pt_constraint_edit_joint(const pt_constraint_edit *edit)
{
    return pt_armature_find(pt_editor_object(edit->editor)->armature, edit->joint_name);
}

static pt_bone_handle owner_of(const pt_constraint_edit *edit)
{
    return (pt_bone_handle){edit->editor->selection.object, pt_constraint_edit_joint(edit)};
}

static const pt_constraint *constraints_of(const pt_editor *editor, int joint)
{
    return pt_editor_object(editor)->joints[joint].constraints;
}

int pt_constraint_edit_final_count(const pt_constraint_edit *edit)
{
    return pt_count(constraints_of(edit->editor, pt_constraint_edit_joint(edit))) + (edit->index < 0);
}

pt_status pt_constraint_edit_set_name(pt_constraint_edit *edit, const char *name, pt_error *error)
{
    const pt_bone_handle owner = owner_of(edit);
    if (name && pt_text_check_name(name, error) != PT_OK) {
        return error->status;
    }
    if (name && pt_constraints_find(constraints_of(edit->editor, owner.bone), name) >= 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" already has a constraint called \"%s\"", edit->joint_name,
                       name);
    }
    edit->constraint.name =
        name ? pt_block_from_text(name)
             : pt_constraint_unused_name(edit->editor->document, owner, edit->constraint.kind);
    return edit->constraint.name ? PT_OK : pt_fail_memory(error);
}

static void assign_reference(const pt_editor *editor, pt_bone_handle handle, pt_bone_reference *reference)
{
    const pt_bone_reference borrowed =
        pt_document_reference_to(editor->document, editor->selection.object, handle);
    pt_bone_reference_assign(reference, &borrowed);
}

void pt_constraint_edit_set_target(pt_constraint_edit *edit, pt_bone_handle target)
{
    assign_reference(edit->editor, target, &edit->constraint.target);
    edit->has_new_target = true;
}

void pt_constraint_edit_set_pole(pt_constraint_edit *edit, pt_bone_handle pole)
{
    assign_reference(edit->editor, pole, &edit->constraint.pole);
}

bool pt_constraint_edit_target_selection(pt_constraint_edit *edit)
{
    const pt_selection *selection = &edit->editor->selection;
    const int joint = pt_constraint_edit_joint(edit);
    if (pt_count(selection->marks) != 1 || selection->marks[0] == selection->joint ||
        !pt_selection_contains(selection, joint)) {
        return false;
    }
    const int other = joint == selection->joint ? selection->marks[0] : selection->joint;
    pt_constraint_edit_set_target(edit, (pt_bone_handle){selection->object, other});
    return true;
}

pt_status pt_constraint_edit_add_target_control(pt_constraint_edit *edit, pt_error *error)
{
    pt_editor *editor = edit->editor;
    if (pt_editor_add_ik_target(editor, pt_constraint_edit_joint(edit), error) != PT_OK) {
        return error->status;
    }
    pt_constraint_edit_set_target(edit, (pt_bone_handle){editor->selection.object, editor->selection.joint});
    return PT_OK;
}

pt_status pt_constraint_edit_add_pole_control(pt_constraint_edit *edit, pt_error *error)
{
    pt_editor *editor = edit->editor;
    if (pt_editor_add_ik_pole(editor, pt_constraint_edit_joint(edit), edit->constraint.chain, error) !=
        PT_OK) {
        return error->status;
    }
    pt_constraint_edit_set_pole(edit, (pt_bone_handle){editor->selection.object, editor->selection.joint});
    return PT_OK;
}

/* A limit, whatever carries a prop, and a joint that copies another joint of its body, as a twist bone does,
 * mean the same in any action. Reaching for a control or aiming at something belongs to one shot. */
static bool is_part_of_rig(const pt_armature *armature, const pt_constraint *constraint)
{
    if (constraint->kind == PT_LIMIT_ROTATION || pt_armature_joint_count(armature) == 1) {
        return true;
    }
    return constraint->kind <= PT_COPY_TRANSFORMS && !constraint->target.object &&
           armature->bones[pt_armature_find(armature, constraint->target.bone)].use != PT_USE_CONTROL;
}

pt_action_scope pt_constraint_edit_default_scope(const pt_constraint_edit *edit)
{
    const pt_object *object = pt_editor_object(edit->editor);
    const bool is_for_all =
        object->action == PT_NO_ACTION && is_part_of_rig(object->armature, &edit->constraint);
    return is_for_all ? PT_SCOPE_ALL : PT_SCOPE_CURRENT;
}

pt_status pt_constraint_edit_set_scope(pt_constraint_edit *edit, pt_action_scope scope, pt_error *error)
{
    pt_block_release(edit->constraint.actions);
    edit->constraint.actions = NULL;
    if (scope == PT_SCOPE_CURRENT &&
        !pt_constraint_add_action(&edit->constraint, pt_editor_object(edit->editor)->action)) {
        return pt_fail_memory(error);
    }
    return PT_OK;
}

/* Sets a child-of constraint's inverse so that its joint does not jump. */
static pt_status set_inverse(pt_editor *editor, pt_constraint *constraint, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    pt_bone_handle target = {editor->selection.object, PT_NO_BONE};
    pt_document_resolve(editor->document, editor->selection.object, &constraint->target, &target);
    const pt_affine target_matrix = pt_constraint_target_matrix(
        &(pt_constraint_target){&editor->posed.skeletons[target.object], target.bone}, constraint->along);
    if (!pt_affine_invert(&target_matrix, &constraint->inverse)) {
        return pt_fail(error, PT_BAD_INPUT, "the target is scaled flat");
    }
    constraint->inverse = pt_affine_mul(&constraint->inverse, &pt_editor_skeleton(editor)->placement);
    return PT_OK;
}

pt_status pt_constraint_edit_commit(pt_constraint_edit *edit, int index, pt_error *error)
{
    pt_editor *editor = edit->editor;
    const pt_bone_handle owner = owner_of(edit);
    const bool is_new = edit->index < 0;
    const bool needs_inverse = edit->constraint.kind == PT_CHILD_OF && edit->has_new_target;
    if ((is_new && pt_constraint_check_room(editor->document, owner, error) != PT_OK) ||
        (needs_inverse && set_inverse(editor, &edit->constraint, error) != PT_OK)) {
        return error->status;
    }
    const bool good = (is_new || pt_document_remove_constraint(&editor->document, owner, edit->index)) &&
                      pt_document_insert_constraint(&editor->document, owner, index, &edit->constraint);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_delete_constraint(pt_editor *editor, int joint, int index, pt_action_scope scope,
                                      pt_error *error)
{
    const pt_bone_handle owner = {editor->selection.object, joint};
    if (scope == PT_SCOPE_CURRENT && pt_constraint_is_shared(editor->document, owner, index)) {
        return pt_constraint_leave_current_action(&editor->document, owner, index, error);
    }
    return pt_document_remove_constraint(&editor->document, owner, index) ? PT_OK : pt_fail_memory(error);
}
