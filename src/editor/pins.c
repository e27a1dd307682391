#include "editor/pins.h"

#include "editor/drag.h"
#include "editor/unkeyed_edits.h"
#include "eval/action_scope.h"
#include "ik/pole_target.h"
#include "model/joint_targets.h"

typedef enum hold_part { PIN, POLE, FROZEN_ROTATION } hold_part;

/* False if memory runs out. */
static bool copy_to_all_actions(pt_channel *channel, int current, int action_count, hold_part part)
{
    bool good = true;
    for (int action = PT_NO_ACTION; good && action < action_count; action++) {
        pt_hold hold = pt_channel_hold(channel, current, action);
        if (part == PIN) {
            hold.pin = channel->pin;
        } else if (part == POLE) {
            hold.pole = channel->pole;
        } else {
            hold.frozen = channel->frozen;
            hold.frozen_rotation = channel->frozen_rotation;
        }
        good = pt_channel_set_hold(channel, current, &hold);
    }
    return good;
}

/* For PT_SCOPE_ALL, copies a part of a joint's hold from the current action to all other actions. PT_NO_BONE
 * stands for every joint. */
static pt_status apply_scope(pt_editor *editor, int joint, hold_part part, pt_action_scope scope,
                             pt_error *error)
{
    if (scope == PT_SCOPE_CURRENT) {
        return PT_OK;
    }
    pt_channel *pose = pt_editor_edit_pose(editor);
    const int current = pt_editor_object(editor)->action;
    bool good = pose != NULL;
    for (int bone = 0; good && bone < pt_count(pose); bone++) {
        if (joint == PT_NO_BONE || bone == joint) {
            good = copy_to_all_actions(&pose[bone], current, pt_count(editor->document->actions), part);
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
    pt_channel *pose = pt_editor_edit_pose(editor);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pose[joint].pin = (pt_ik_target){true, holds_rotation, world.translation, world.rotation};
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
    const bool good = pt_document_gather_strip_holds(&playing, editor->selection.object);
    const pt_channel *pose = playing->objects[editor->selection.object].pose;
    if (joint == PT_NO_BONE ? pt_pose_pin_count(pose) > 0 : pose[joint].pin.has_position) {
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
    pt_channel *pose = pt_editor_edit_pose(editor);
    if (!pose) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(pose); bone++) {
        if (joint == PT_NO_BONE || bone == joint) {
            pose[bone].pin = (pt_ik_target){0};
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
    pt_channel *pose = pt_editor_edit_pose(editor);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pose[joint].pole = pole;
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
    pt_channel *pose = pt_editor_edit_pose(editor);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pose[joint].frozen = frozen;
    pose[joint].frozen_rotation = frozen ? skeleton->locals[joint].rotation : (pt_quat){0};
    pt_report(&editor->hooks.notices, "%s %s", frozen ? "Froze" : "Freed",
              skeleton->armature->bones[joint].name);
    if (pt_editor_set_pose(editor, skeleton, error) != PT_OK) {
        return error->status;
    }
    return apply_scope(editor, joint, FROZEN_ROTATION, scope, error);
}
