/* What only a humanoid can do: stand in a T, keep to human ranges, and shape its hands. */
#include "editor/editor.h"
#include "humanoid/hand_poses.h"
#include "humanoid/human_limits.h"

static pt_status tpose(const pt_call *call)
{
    pt_humanoid figure;
    if (!pt_editor_figure(call->editor, &figure, call->error) ||
        pt_editor_reset_pose(call->editor, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_skeleton *skeleton = pt_editor_unconstrained(call->editor, call->error);
    if (!skeleton) {
        return call->error->status;
    }
    const pt_humanoid_pose posture = pt_humanoid_tpose(&figure);
    pt_humanoid_write_pose(&figure, &posture, skeleton->locals);
    return pt_editor_set_unconstrained_pose(call->editor, skeleton, call->error);
}

/* Joints that the user has limited stay so. Edits are brought within the limits, but an action is left to
 * play. */
static pt_status give_limits(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_humanoid figure;
    if (!pt_editor_figure(call->editor, &figure, call->error)) {
        return call->error->status;
    }
    const pt_joint_limits *limits = pt_human_limits(&figure, &editor->scratch);
    pt_channel *pose = limits ? pt_document_edit_pose(&editor->document, editor->object) : NULL;
    if (!pose) {
        return pt_fail_memory(call->error);
    }
    for (int bone = 0; bone < pt_count(pose); bone++) {
        pt_channel *channel = &pose[bone];
        if (channel->limits.limited && !channel->limits.is_human) {
            continue;
        }
        channel->limits = limits[bone];
        const pt_quat allowed =
            pt_limits_clamp_rotation(&channel->limits, PT_QUAT_IDENTITY, channel->change.rotation);
        if (channel->edited[PT_ROTATION] &&
            pt_quat_angle_between(allowed, channel->change.rotation) > 1e-5F) {
            channel->change.rotation = allowed;
        }
    }
    return PT_OK;
}

static pt_status drop_limits(const pt_call *call)
{
    pt_channel *pose = pt_document_edit_pose(&call->editor->document, call->editor->object);
    for (int bone = 0; bone < pt_count(pose); bone++) {
        pose[bone].limits = pose[bone].limits.is_human ? (pt_joint_limits){0} : pose[bone].limits;
    }
    return pose ? PT_OK : pt_fail_memory(call->error);
}

static pt_status limits_human(const pt_call *call)
{
    bool on = true;
    if (!pt_call_switch(call, pt_call_text_or(call, 0, "on"), &on)) {
        return call->error->status;
    }
    return on ? give_limits(call) : drop_limits(call);
}

static pt_status toggle_limits(const pt_call *call)
{
    return pt_pose_has_human_limits(pt_editor_object(call->editor)->pose) ? drop_limits(call)
                                                                          : give_limits(call);
}

/* Returns how many joints it has turned. `shaped` is scratch that starts as the locals. */
static int shape_hand(pt_humanoid *figure, pt_skeleton *skeleton, pt_transform *shaped, pt_side side,
                      pt_hand_shape shape, float amount)
{
    pt_humanoid_pose posture = pt_humanoid_read_pose(figure, skeleton->locals);
    pt_humanoid_pose_shape_hand(figure, &posture, side, shape);
    pt_humanoid_write_pose(figure, &posture, shaped);
    int count = 0;
    for (pt_role role = pt_finger_role(side, PT_THUMB, 0); pt_role_is_finger(role); role++) {
        const int joint = figure->bones[role].joint;
        if (joint != PT_NO_BONE) {
            skeleton->locals[joint].rotation =
                pt_quat_slerp(skeleton->armature->bones[joint].rest.rotation, shaped[joint].rotation, amount);
            count++;
        }
    }
    return count;
}

static pt_status hand(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int sides = 0;
    int shape = 0;
    float amount = 1;
    pt_humanoid figure;
    if (!pt_call_choice(call, pt_call_text(call, 0), "left|right|both", &sides) ||
        !pt_call_choice(call, pt_call_text(call, 1), PT_HAND_SHAPE_NAMES, &shape) ||
        (call->count > 2 && !pt_call_factor(call, pt_call_text(call, 2), &amount)) ||
        !pt_editor_figure(call->editor, &figure, call->error)) {
        return call->error->status;
    }
    pt_skeleton *skeleton = pt_editor_unconstrained(editor, call->error);
    pt_transform *shaped = skeleton ? pt_skeleton_copy_locals(skeleton, &editor->scratch) : NULL;
    if (!shaped) {
        return pt_fail_memory(call->error);
    }
    int count = 0;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        if (sides == (int)side || sides == PT_SIDES) {
            count += shape_hand(&figure, skeleton, shaped, side, (pt_hand_shape)shape, amount);
        }
    }
    if (count == 0) {
        pt_report(&editor->load.warnings, "%s has no finger joints to shape", pt_editor_object(editor)->name);
    }
    return pt_editor_set_unconstrained_pose(editor, skeleton, call->error);
}

const pt_command pt_humanoid_pose_commands[] = {
    {"tpose", "", "Stand in the profile's T-pose, and take out the pins and poles.", tpose},
    {"limits human", "[on|off]",
     "Keep a humanoid's joints to human ranges, but for those that have limits of their own.", limits_human},
    {"toggle limits", "", "Switch the human ranges on or off.", toggle_limits},
    {"hand", "left|right|both " PT_HAND_SHAPE_NAMES " [SHARE]",
     "Shape the fingers, or from 0 to 1 go part of the way there from rest.", hand},
    {0},
};
