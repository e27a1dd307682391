#include "editor/joint_settings.h"

#include "editor/unkeyed_edits.h"
#include "humanoid/human_limits.h"

pt_status pt_editor_set_limits(pt_editor *editor, int joint, const pt_joint_limits *limits, pt_error *error)
{
    if (pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_channel *pose = pt_editor_edit_pose(editor);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pose[joint].limits = *limits;
    pt_quat *local = &skeleton->locals[joint].rotation;
    const pt_quat confined =
        pt_limits_clamp_rotation(limits, skeleton->armature->bones[joint].rest.rotation, *local);
    if (pt_quat_angle_between(confined, *local) < 1e-5F) {
        return PT_OK;
    }
    *local = confined;
    if (pose[joint].frozen) {
        pose[joint].frozen_rotation = confined;
    }
    return pt_editor_set_unconstrained_pose(editor, skeleton, error);
}

pt_status pt_editor_add_human_limits(pt_editor *editor, pt_error *error)
{
    pt_humanoid humanoid;
    if (pt_editor_humanoid(editor, &humanoid, error) != PT_OK) {
        return error->status;
    }
    const pt_joint_limits *limits = pt_human_limits(&humanoid, &editor->scratch);
    pt_channel *pose = limits ? pt_editor_edit_pose(editor) : NULL;
    if (!pose) {
        return pt_fail_memory(error);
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

pt_status pt_editor_clear_limits(pt_editor *editor, bool only_human, pt_error *error)
{
    pt_channel *pose = pt_editor_edit_pose(editor);
    if (!pose) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(pose); bone++) {
        if (!only_human || pose[bone].limits.is_human) {
            pose[bone].limits = (pt_joint_limits){0};
        }
    }
    return PT_OK;
}

pt_status pt_editor_set_stiffness(pt_editor *editor, int joint, float stiffness, pt_error *error)
{
    pt_channel *pose = pt_editor_edit_pose(editor);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pose[joint].stiffness = stiffness;
    return PT_OK;
}
