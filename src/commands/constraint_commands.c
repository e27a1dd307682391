/* Adding, changing and deleting constraints. */
#include "base/text.h"
#include "commands/constraint_options.h"
#include "commands/scope_options.h"
#include "editor/ik_controls.h"
#include "editor/selection.h"
#include "ik/pins.h"
#include "model/joint_targets.h"
#include "rig/constraint_solver.h"

/* A constraint on its way into a pose. Bones may be added meanwhile, so it holds only names. */
typedef struct proposal {
    const char *owner;        /* link: the joint's name */
    pt_constraint constraint; /* with references of its own */
    int place;                /* that it has on the joint; -1 if it is new */
    bool aims_anew;
} proposal;

static int owner_of(const pt_call *call, const proposal *made)
{
    return pt_armature_find(pt_editor_object(call->editor)->armature, made->owner);
}

static void point_at(const pt_call *call, pt_bone_handle spot, pt_bone_reference *address)
{
    const pt_bone_reference borrowed =
        pt_document_reference_to(call->editor->document, call->editor->object, spot);
    pt_bone_reference_assign(address, &borrowed);
}

static bool read_address(const pt_call *call, const char *text, pt_bone_reference *address)
{
    pt_bone_handle spot;
    if (!pt_call_target(call, text, true, &spot)) {
        return false;
    }
    if (spot.object == call->editor->object && spot.bone == PT_NO_BONE) {
        return pt_call_fail(call, "\"%s\" is the joint's own object; name a joint or another object", text);
    }
    point_at(call, spot, address);
    return true;
}

static pt_status read_pole(const pt_call *call, proposal *made)
{
    const char *text = pt_call_option(call, "pole", NULL);
    const bool is_bone =
        text && pt_armature_find(pt_editor_object(call->editor)->armature, text) != PT_NO_BONE;
    const int word = text && !is_bone ? pt_text_choice(text, "none|new") : -1;
    pt_bone_handle control = {call->editor->object, PT_NO_BONE};
    if (word == 0) {
        pt_bone_reference_release(&made->constraint.pole);
    } else if (word == 1) {
        if (pt_call_add_pole(call, owner_of(call, made), made->constraint.chain, &control.bone) != PT_OK) {
            return call->error->status;
        }
        point_at(call, control, &made->constraint.pole);
    } else if (text && !read_address(call, text, &made->constraint.pole)) {
        return call->error->status;
    }
    return PT_OK;
}

/* So that the owner does not jump. */
static pt_status set_inverse(const pt_call *call, pt_constraint *constraint)
{
    pt_editor *editor = call->editor;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    pt_bone_handle target = {editor->object, PT_NO_BONE};
    if (!skeleton) {
        return call->error->status;
    }
    pt_document_resolve(editor->document, editor->object, &constraint->target, &target);
    const pt_affine leader = pt_constraint_target_matrix(
        &(pt_constraint_target){&editor->posed.skeletons[target.object], target.bone}, constraint->along);
    if (!pt_affine_invert(&leader, &constraint->inverse)) {
        return pt_fail(call->error, PT_BAD_INPUT, "the target is scaled flat");
    }
    constraint->inverse = pt_affine_mul(&constraint->inverse, &skeleton->placement);
    return PT_OK;
}

/* The name that was given, or the kind's with a number if need be. */
static pt_status choose_name(const pt_call *call, proposal *made)
{
    const pt_constraint *others = pt_editor_object(call->editor)->pose[owner_of(call, made)].constraints;
    const char *given = pt_call_option(call, "name", NULL);
    if (given && pt_text_check_name(given, call->error) != PT_OK) {
        return call->error->status;
    }
    if (given && pt_constraints_find(others, given) >= 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" already has a constraint called \"%s\"",
                       made->owner, given);
    }
    made->constraint.name =
        given ? pt_block_from_text(given)
              : pt_editor_unused_constraint_name(call->editor, owner_of(call, made), made->constraint.kind);
    return made->constraint.name ? PT_OK : pt_fail_memory(call->error);
}

static pt_status install(const pt_call *call, proposal *made)
{
    const pt_bone_handle owner = {call->editor->object, owner_of(call, made)};
    const int count =
        pt_count(pt_editor_object(call->editor)->pose[owner.bone].constraints) + (made->place < 0);
    const char *order = pt_call_option(call, "order", NULL);
    int place = made->place < 0 ? count : made->place + 1;
    if (count > PT_MAX_CONSTRAINTS) {
        return pt_fail(call->error, PT_BAD_INPUT, "a joint has at most %d constraints", PT_MAX_CONSTRAINTS);
    }
    if (order && (!pt_text_to_int(order, &place) || place < 1 || place > count)) {
        return pt_fail(call->error, PT_BAD_INPUT, "order is from 1 to %d, not \"%s\"", count, order);
    }
    if (made->constraint.kind == PT_CHILD_OF && made->aims_anew &&
        set_inverse(call, &made->constraint) != PT_OK) {
        return call->error->status;
    }
    if (pt_call_option(call, "influence", NULL) || made->place < 0) {
        made->constraint.unkeyed_influence = made->constraint.influence;
    }
    const bool good =
        (made->place < 0 || pt_document_remove_constraint(&call->editor->document, owner, made->place)) &&
        pt_document_insert_constraint(&call->editor->document, owner, place - 1, &made->constraint);
    return good ? PT_OK : pt_fail_memory(call->error);
}

static pt_status conclude(proposal *made, pt_status status)
{
    pt_block_release(made->owner);
    pt_block_release_links(&pt_constraints_type, &made->constraint);
    return status;
}

/* With none named it is the other of two selected joints. IK may be left without one. */
static pt_status choose_target(const pt_call *call, proposal *made)
{
    const pt_editor *editor = call->editor;
    pt_bone_handle target = {editor->object, PT_NO_BONE};
    const int owner = owner_of(call, made);
    if (made->constraint.kind == PT_LIMIT_ROTATION) {
        return call->count < 3 && made->constraint.axes != 0
                   ? PT_OK
                   : pt_fail(call->error, PT_BAD_INPUT,
                             "limit-rotation takes no target, but x=, y= or z=MIN:MAX");
    }
    if (call->count == 3) {
        return read_address(call, pt_call_text(call, 2), &made->constraint.target) ? PT_OK
                                                                                   : call->error->status;
    }
    if (pt_count(editor->marks) == 1 && editor->marks[0] != editor->joint &&
        pt_editor_is_selected(editor, owner)) {
        target.bone = owner == editor->joint ? editor->marks[0] : editor->joint;
    } else if (made->constraint.kind != PT_IK) {
        return pt_fail(call->error, PT_BAD_INPUT, "%s needs a target: a joint, an object or OBJECT/JOINT",
                       pt_call_text(call, 1));
    } else {
        return PT_OK;
    }
    point_at(call, target, &made->constraint.target);
    return PT_OK;
}

/* It comes after any new pole, so that it is what ends up selected. */
static pt_status add_missing_target(const pt_call *call, proposal *made)
{
    pt_bone_handle control = {call->editor->object, PT_NO_BONE};
    if (made->constraint.kind != PT_IK || pt_bone_reference_is_given(&made->constraint.target)) {
        return PT_OK;
    }
    if (pt_call_add_target(call, owner_of(call, made), &control.bone) != PT_OK) {
        return call->error->status;
    }
    point_at(call, control, &made->constraint.target);
    return PT_OK;
}

/* One joint of the body that copies another, as a twist bone does, a limit, or whatever carries a prop. These
 * mean the same in any action, where reaching for a control or aiming at something belongs to one shot. */
static bool is_rigging(const pt_editor *editor, const pt_constraint *constraint)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    if (constraint->kind == PT_LIMIT_ROTATION || pt_armature_joint_count(armature) == 1) {
        return true;
    }
    return constraint->kind <= PT_COPY_TRANSFORMS && !constraint->target.object &&
           armature->bones[pt_armature_find(armature, constraint->target.bone)].use != PT_USE_CONTROL;
}

/* `scope` holds unless the option gives another. */
static pt_status choose_actions(const pt_call *call, int scope, pt_constraint *constraint)
{
    if (!pt_call_choice_option(call, "actions", PT_SCOPE_NAMES, &scope)) {
        return call->error->status;
    }
    pt_block_release(constraint->actions);
    constraint->actions = NULL;
    return scope == PT_SCOPE_ALL ||
                   pt_constraint_add_action(constraint, pt_editor_object(call->editor)->action)
               ? PT_OK
               : pt_fail_memory(call->error);
}

static pt_status build(const pt_call *call, proposal *made)
{
    if (!pt_call_constraint_options(call, owner_of(call, made), &made->constraint) ||
        choose_name(call, made) != PT_OK || choose_target(call, made) != PT_OK ||
        read_pole(call, made) != PT_OK || add_missing_target(call, made) != PT_OK) {
        return call->error->status;
    }
    const bool joins_rig = !pt_editor_action(call->editor) && is_rigging(call->editor, &made->constraint);
    if (choose_actions(call, joins_rig ? PT_SCOPE_ALL : PT_SCOPE_CURRENT, &made->constraint) != PT_OK ||
        install(call, made) != PT_OK) {
        return call->error->status;
    }
    pt_report(&call->editor->hooks.notices, "Added \"%s\" to %s%s", made->constraint.name, made->owner,
              made->constraint.actions ? "" : ", in all actions");
    return PT_OK;
}

static bool is_face(const pt_bone *bone)
{
    return bone->role == PT_ROLE_HEAD || pt_role_on(bone->role, PT_LEFT) == PT_ROLE_EYE;
}

static pt_status constrain(const pt_call *call)
{
    const pt_object *object = pt_editor_object(call->editor);
    int joint = PT_NO_BONE;
    int kind = 0;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint) ||
        !pt_call_choice(call, pt_call_text(call, 1), PT_CONSTRAINT_NAMES, &kind)) {
        return call->error->status;
    }
    proposal made = {
        .owner = pt_block_retain(object->armature->bones[joint].name),
        .constraint = {.kind = (pt_constraint_kind)kind,
                       .influence = 1,
                       .axes = kind == PT_LIMIT_ROTATION ? 0 : PT_ALL_AXES,
                       .aim = kind == PT_TRACK && is_face(&object->armature->bones[joint]) ? PT_AIM_FORWARD
                                                                                           : PT_AIM_BONE,
                       .inverse = PT_AFFINE_IDENTITY,
                       .chain = kind == PT_IK ? pt_ik_chain_of(object->armature, object->pose, joint) : 0},
        .place = -1,
        .aims_anew = true,
    };
    return conclude(&made, build(call, &made));
}

static bool read_constraint(const pt_call *call, int *joint, int *place)
{
    return pt_call_joint(call, pt_call_text(call, 0), joint) &&
           pt_call_constraint(call, *joint, pt_call_text_or(call, 1, NULL), place);
}

static pt_status set(const pt_call *call)
{
    const char *target = pt_call_option(call, "target", NULL);
    const bool sets_actions = pt_call_option(call, "actions", NULL) != NULL;
    int joint = PT_NO_BONE;
    int place = 0;
    if (!read_constraint(call, &joint, &place) ||
        (!sets_actions && pt_editor_unshare_constraint(call->editor, joint, &place, call->error) != PT_OK)) {
        return call->error->status;
    }
    const pt_object *object = pt_editor_object(call->editor);
    proposal made = {pt_block_retain(object->armature->bones[joint].name),
                     object->pose[joint].constraints[place], place, false};
    const float along = made.constraint.along;
    pt_block_retain_links(&pt_constraints_type, &made.constraint);
    const bool good = pt_call_constraint_options(call, joint, &made.constraint) &&
                      (!target || read_address(call, target, &made.constraint.target)) &&
                      read_pole(call, &made) == PT_OK &&
                      (!sets_actions || choose_actions(call, PT_SCOPE_CURRENT, &made.constraint) == PT_OK);
    made.aims_anew = target || made.constraint.along != along;
    return conclude(&made, good ? install(call, &made) : call->error->status);
}

/* The other actions that share it keep it. */
static pt_status leave_to_others(const pt_call *call, pt_bone_handle owner, int place)
{
    pt_editor *editor = call->editor;
    const int current = pt_editor_object(editor)->action;
    pt_constraint *constraints = pt_document_edit_constraints(&editor->document, owner);
    if (!constraints || !pt_constraint_remove_action(&constraints[place], current)) {
        return pt_fail_memory(call->error);
    }
    constraints[place].unkeyed_influence = 0;
    const pt_curve like = pt_influence_curve(pt_editor_object(editor)->armature->bones[owner.bone].name,
                                             constraints[place].name);
    const pt_curve *curves = pt_editor_action(editor)->curves;
    const pt_curve *keyed = pt_curves_find_like(curves, &like);
    if (!keyed) {
        return PT_OK;
    }
    const int index = (int)(keyed - curves);
    pt_action *action = pt_document_edit_action(&editor->document, current);
    const pt_curve *fewer = action ? pt_block_remove(action->curves, index) : NULL;
    if (fewer) {
        action->curves = fewer;
    }
    return fewer ? PT_OK : pt_fail_memory(call->error);
}

static pt_status delete_constraint(const pt_call *call)
{
    int scope = PT_SCOPE_CURRENT;
    pt_bone_handle owner = {call->editor->object, PT_NO_BONE};
    int place = 0;
    if (!read_constraint(call, &owner.bone, &place) ||
        !pt_call_choice_option(call, "actions", PT_SCOPE_NAMES, &scope)) {
        return call->error->status;
    }
    const pt_constraint *constraint = &pt_editor_object(call->editor)->pose[owner.bone].constraints[place];
    if (scope == PT_SCOPE_CURRENT && pt_editor_shares_constraint(call->editor, constraint)) {
        return leave_to_others(call, owner, place);
    }
    return pt_document_remove_constraint(&call->editor->document, owner, place) ? PT_OK
                                                                                : pt_fail_memory(call->error);
}

const pt_command pt_constraint_commands[] = {
    {"constrain",
     "JOINT " PT_CONSTRAINT_NAMES " [TARGET] [name=NAME] " PT_CONSTRAINT_USAGE " " PT_SCOPE_USAGE,
     "Make a joint follow another, an object or OBJECT/JOINT, in the current action. IK with no target makes "
     "a control to drag.",
     constrain},
    {"constraint set", "JOINT [CONSTRAINT] [target=TARGET] [order=N] " PT_CONSTRAINT_USAGE " " PT_SCOPE_USAGE,
     "Change a joint's constraint of that name, or its last.", set},
    {"constraint delete", "JOINT [CONSTRAINT] " PT_SCOPE_USAGE,
     "Delete a joint's constraint of that name, or its last.", delete_constraint},
    {0},
};
