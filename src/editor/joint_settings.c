#include "editor/joint_settings.h"

#include "anim/unkeyed_edits.h"
#include "editor/unkeyed_edits.h"
#include "humanoid/human_limits.h"

pt_status pt_editor_set_limits(pt_editor *editor, int joint, const pt_joint_limits *limits, pt_error *error)
{
    if (pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_joint_settings *joints = pt_editor_edit_joints(editor);
    if (!joints) {
        return pt_fail_memory(error);
    }
    joints[joint].limits = *limits;
    pt_quat *local = &skeleton->locals[joint].rotation;
    const pt_quat confined =
        pt_limits_clamp_rotation(limits, skeleton->armature->bones[joint].rest.rotation, *local);
    if (pt_quat_angle_between(confined, *local) < 1e-5F) {
        return PT_OK;
    }
    *local = confined;
    pt_joint_target target = pt_editor_target(editor, joint);
    target.frozen_rotation = confined;
    if (pt_editor_set_target(editor, joint, &target, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_set_unconstrained_pose(editor, skeleton, error);
}

/* Brings a joint's unkeyed rotation, if it has one, within its limits. False if memory runs out. */
static bool clamp_edit(pt_object *object, int joint)
{
    const pt_bone *bone = &object->armature->bones[joint];
    const pt_curve *edit = pt_curves_find(object->edits, pt_bone_path(bone->name, PT_ROTATION));
    if (!edit) {
        return true;
    }
    const pt_quat edited = pt_quat_from_floats(edit->values);
    const pt_transform allowed = {
        .rotation = pt_limits_clamp_rotation(&object->joints[joint].limits, bone->rest.rotation, edited)};
    return pt_quat_angle_between(allowed.rotation, edited) <= 1e-5F ||
           pt_object_set_bone_edit(object, joint, PT_ROTATION, &allowed);
}

pt_status pt_editor_add_human_limits(pt_editor *editor, pt_error *error)
{
    pt_humanoid humanoid;
    if (pt_editor_humanoid(editor, &humanoid, error) != PT_OK) {
        return error->status;
    }
    const pt_joint_limits *limits = pt_human_limits(&humanoid, &editor->scratch);
    pt_object *object = limits ? pt_editor_edit_object(editor) : NULL;
    pt_joint_settings *joints = object ? pt_object_edit_joints(object) : NULL;
    bool good = joints != NULL;
    for (int bone = 0; good && bone < pt_count(joints); bone++) {
        if (!joints[bone].limits.limited || joints[bone].limits.is_human) {
            joints[bone].limits = limits[bone];
            good = !limits[bone].limited || clamp_edit(object, bone);
        }
    }
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_clear_limits(pt_editor *editor, bool only_human, pt_error *error)
{
    pt_joint_settings *joints = pt_editor_edit_joints(editor);
    if (!joints) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(joints); bone++) {
        if (!only_human || joints[bone].limits.is_human) {
            joints[bone].limits = (pt_joint_limits){0};
        }
    }
    return PT_OK;
}

pt_status pt_editor_set_stiffness(pt_editor *editor, int joint, float stiffness, pt_error *error)
{
    pt_joint_settings *joints = pt_editor_edit_joints(editor);
    if (!joints) {
        return pt_fail_memory(error);
    }
    joints[joint].stiffness = stiffness;
    return PT_OK;
}
