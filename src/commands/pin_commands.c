/* Pins and poles: points of the world that a pose keeps to. */
#include "commands/scope_options.h"
#include "eval/action_scope.h"
#include "ik/pins.h"
#include "ik/pole_target.h"

/* A foot keeps its rotation unless told otherwise, so that it stays flat on the ground. */
static pt_status pin_joint(const pt_call *call, int joint)
{
    const pt_skeleton *skeleton = pt_editor_skeleton(call->editor, call->error);
    if (!skeleton) {
        return call->error->status;
    }
    const pt_bone *bone = &skeleton->armature->bones[joint];
    int holds_rotation = bone->limb_part == PT_LIMB_FOOT;
    if (!pt_call_choice_option(call, "hold", "position|both", &holds_rotation)) {
        return call->error->status;
    }
    const pt_transform place = pt_affine_decompose(&skeleton->world[joint]);
    pt_channel *channel = pt_call_edit_channel(call, joint);
    if (!channel) {
        return call->error->status;
    }
    channel->pin = (pt_ik_target){true, holds_rotation, place.translation, place.rotation};
    pt_report(&call->editor->hooks.notices, "Pinned %s", bone->name);
    return pt_editor_set_pose(call->editor, skeleton, call->error);
}

static pt_status pin(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint) || pin_joint(call, joint) != PT_OK) {
        return call->error->status;
    }
    return pt_call_spread_hold(call, joint, PT_HOLD_PIN);
}

/* PT_NO_BONE takes out every pin. What the pins had done becomes unkeyed edits, so that nothing jumps. */
static pt_status unpin_joint(const pt_call *call, int joint)
{
    const pt_skeleton *seen = pt_editor_unconstrained(call->editor, call->error);
    pt_channel *pose = seen ? pt_document_edit_pose(&call->editor->document, call->editor->object) : NULL;
    if (!pose) {
        return pt_fail_memory(call->error);
    }
    for (int bone = 0; bone < pt_count(pose); bone++) {
        if (joint == PT_NO_BONE || bone == joint) {
            pose[bone].pin = (pt_ik_target){0};
        }
    }
    pt_report(&call->editor->hooks.notices, "Unpinned %s",
              joint == PT_NO_BONE ? "every joint" : seen->armature->bones[joint].name);
    return pt_editor_set_unconstrained_pose(call->editor, seen, call->error);
}

/* A mix cannot take out the pins of its strips' actions. */
static pt_status warn_of_strip_pins(const pt_call *call, int joint)
{
    const pt_editor *editor = call->editor;
    const pt_document *playing = pt_block_retain(editor->document);
    const bool good = pt_document_gather_strip_holds(&playing, editor->object);
    const pt_channel *pose = playing->objects[editor->object].pose;
    if (joint == PT_NO_BONE ? pt_pose_pin_count(pose) > 0 : pose[joint].pin.has_position) {
        pt_report(&editor->load.warnings,
                  "a strip's action still has its pin; unpin there, or add actions=all");
    }
    pt_block_release(playing);
    return good ? PT_OK : pt_fail_memory(call->error);
}

static pt_status unpin(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if ((call->count > 0 && !pt_call_joint(call, pt_call_text(call, 0), &joint)) ||
        unpin_joint(call, joint) != PT_OK || pt_call_spread_hold(call, joint, PT_HOLD_PIN) != PT_OK) {
        return call->error->status;
    }
    return warn_of_strip_pins(call, joint);
}

static pt_status toggle_pin(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (!pt_call_active_joint(call, &joint)) {
        return call->error->status;
    }
    return pt_editor_object(call->editor)->pose[joint].pin.has_position ? unpin_joint(call, joint)
                                                                        : pin_joint(call, joint);
}

static pt_status pole(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    int joint = PT_NO_BONE;
    if (!skeleton || !pt_call_joint(call, pt_call_text(call, 0), &joint)) {
        return call->error->status;
    }
    pt_ik_goal goal = pt_editor_ik_goal(editor, skeleton, joint);
    goal.pole = (pt_pole){.given = call->count > 1};
    pt_swivel swivel;
    if (goal.pole.given && !pt_swivel_find(skeleton, joint, goal.chain, &swivel)) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "the chain of \"%s\" has no elbow or knee; name the limb's end, such as a hand",
                       skeleton->armature->bones[joint].name);
    }
    if (goal.pole.given && !pt_call_point(call, 1, skeleton, &goal.pole.position)) {
        return call->error->status;
    }
    pt_channel *channel = pt_call_edit_channel(call, joint);
    if (!channel) {
        return call->error->status;
    }
    channel->pole = goal.pole;
    if (pt_call_spread_hold(call, joint, PT_HOLD_POLE) != PT_OK) {
        return call->error->status;
    }
    return goal.pole.given ? pt_editor_solve_ik(editor, &goal, editor->solver, call->error) : PT_OK;
}

const pt_command pt_pin_commands[] = {
    {"pin", "JOINT [hold=position|both] " PT_SCOPE_USAGE,
     "Keep a joint where it is, also while the current action plays. A foot keeps its rotation too.", pin},
    {"unpin", "[JOINT] " PT_SCOPE_USAGE,
     "Take out a joint's pin, or all pins, in the current action. The pose stays.", unpin},
    {"toggle pin", "", "Pin or unpin the active joint.", toggle_pin},
    {"pole", "JOINT [X Y Z] " PT_FROM_USAGE " " PT_SCOPE_USAGE,
     "Make the elbow or knee above a hand or foot face a point; with no point, free it.", pole},
    {0},
};
