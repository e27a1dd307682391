#include "editor/pins.h"

#include "editor/drag.h"
#include "editor/unkeyed_edits.h"
#include "eval/action_scope.h"
#include "ik/pole_target.h"
#include "model/joint_targets.h"

typedef enum target_part { PIN, POLE, FROZEN_ROTATION } target_part;

/* False if memory runs out. */
static bool copy_to_all_actions(pt_object *object, int joint, int action_count, target_part part)
{
    const pt_joint_target current = *pt_object_target(object, joint);
    bool good = true;
    for (int action = PT_NO_ACTION; good && action < action_count; action++) {
        pt_joint_target target = *pt_joint_target_at(pt_targets_of_action(object->targets, action), joint);
        if (part == PIN) {
            target.pin = current.pin;
        } else if (part == POLE) {
            target.pole = current.pole;
        } else {
            target.frozen = current.frozen;
            target.frozen_rotation = current.frozen_rotation;
        }
        good = pt_object_set_target(object, action, joint, &target);
    }
    return good;
}

/* For PT_SCOPE_ALL, copies a part of a joint's target from the current action to all other actions.
 * PT_NO_BONE stands for every joint. */
static pt_status apply_scope(pt_editor *editor, int joint, target_part part, pt_action_scope scope,
                             pt_error *error)
{
    if (scope == PT_SCOPE_CURRENT) {
        return PT_OK;
    }
    pt_object *object = pt_editor_edit_object(editor);
    bool good = object != NULL;
    for (int bone = 0; good && bone < pt_count(object->joints); bone++) {
        if (joint == PT_NO_BONE || bone == joint) {
            good = copy_to_all_actions(object, bone, pt_count(editor->document->actions), part);
        }
    }
    return good ? PT_OK : pt_fail_memory(error);
}

bool pt_pin_holds_rotation_by_default(const pt_armature *armature, int joint)
{
    return armature->bones[joint].limb_part == PT_LIMB_FOOT;
}

pt_status pt_editor_pin(pt_editor *editor, int joint, bool holds_rotation, pt_action_scope scope,
                        pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_transform world = pt_affine_decompose(&skeleton->world[joint]);
    pt_joint_target target = pt_editor_target(editor, joint);
    target.pin = (pt_ik_target){true, holds_rotation, world.translation, world.rotation};
    if (pt_editor_set_target(editor, joint, &target, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Pinned %s", skeleton->armature->bones[joint].name);
    if (pt_editor_set_pose(editor, skeleton, error) != PT_OK) {
        return error->status;
    }
    return apply_scope(editor, joint, PIN, scope, error);
}

/* A mix cannot remove the pins of its strips' actions. */
static pt_status warn_of_strip_pins(const pt_editor *editor, int joint, pt_error *error)
{
    const pt_document *playing = pt_block_retain(editor->document);
    const bool good = pt_document_gather_strip_targets(&playing, editor->selection.object);
    const pt_ik_rig rig = pt_object_ik_rig(&playing->objects[editor->selection.object]);
    if (joint == PT_NO_BONE ? pt_ik_rig_pin_count(rig) > 0 : pt_ik_rig_target(rig, joint)->pin.has_position) {
        pt_report(&editor->load.warnings,
                  "a strip's action still has its pin; unpin there, or add actions=all");
    }
    pt_block_release(playing);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_unpin(pt_editor *editor, int joint, pt_action_scope scope, pt_error *error)
{
    if (pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        pt_joint_target target = pt_editor_target(editor, bone);
        target.pin = (pt_ik_target){0};
        if ((joint == PT_NO_BONE || bone == joint) &&
            pt_editor_set_target(editor, bone, &target, error) != PT_OK) {
            return error->status;
        }
    }
    pt_report(&editor->hooks.notices, "Unpinned %s",
              joint == PT_NO_BONE ? "every joint" : skeleton->armature->bones[joint].name);
    if (pt_editor_set_unconstrained_pose(editor, skeleton, error) != PT_OK ||
        apply_scope(editor, joint, PIN, scope, error) != PT_OK) {
        return error->status;
    }
    return warn_of_strip_pins(editor, joint, error);
}

pt_status pt_editor_set_pole(pt_editor *editor, int joint, pt_pole pole, pt_action_scope scope,
                             pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_ik_goal goal = pt_editor_ik_goal(editor, skeleton, joint);
    goal.pole = pole;
    pt_swivel swivel;
    if (pole.given && !pt_swivel_find(skeleton, joint, goal.chain, &swivel)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the chain of \"%s\" has no elbow or knee; name the limb's end, such as a hand",
                       skeleton->armature->bones[joint].name);
    }
    pt_joint_target target = pt_editor_target(editor, joint);
    target.pole = pole;
    if (pt_editor_set_target(editor, joint, &target, error) != PT_OK) {
        return error->status;
    }
    if (apply_scope(editor, joint, POLE, scope, error) != PT_OK) {
        return error->status;
    }
    return pole.given ? pt_editor_solve_ik(editor, &goal, editor->tools.solver, error) : PT_OK;
}

pt_status pt_editor_set_frozen(pt_editor *editor, int joint, bool frozen, pt_action_scope scope,
                               pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_joint_target target = pt_editor_target(editor, joint);
    target.frozen = frozen;
    target.frozen_rotation = skeleton->locals[joint].rotation;
    if (pt_editor_set_target(editor, joint, &target, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "%s %s", frozen ? "Froze" : "Freed",
              skeleton->armature->bones[joint].name);
    if (pt_editor_set_pose(editor, skeleton, error) != PT_OK) {
        return error->status;
    }
    return apply_scope(editor, joint, FROZEN_ROTATION, scope, error);
}
