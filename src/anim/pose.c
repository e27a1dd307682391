#include "anim/pose.h"

bool pt_pose_resolve(const pt_pose *pose, pt_property_path path, pt_property_handle *handle)
{
    if (!pt_property_is_transform(path.property)) {
        return pose->rest && pt_property_resolve(pose->rest, pose->object, path, handle);
    }
    const int bone = pose->skeleton ? pt_armature_find(pose->skeleton->armature, path.bone) : PT_NO_BONE;
    *handle =
        (pt_property_handle){path.property, pose->object, bone, .width = pt_property_width(path.property)};
    return bone != PT_NO_BONE;
}

bool pt_pose_resolve_next(const pt_pose *pose, pt_property_handle *handle)
{
    return pose->rest && pt_property_resolve_next(pose->rest, handle);
}

bool pt_pose_resolve_curve(const pt_pose *pose, const pt_curve *curve, pt_property_handle *handle)
{
    bool found = pt_pose_resolve(pose, curve->path, handle);
    while (found && handle->width != curve->width) {
        found = pt_pose_resolve_next(pose, handle);
    }
    return found;
}

void pt_pose_get(const pt_pose *pose, pt_property_handle handle, float *value)
{
    if (pt_property_is_transform(handle.property)) {
        pt_property_read(&pose->skeleton->locals[handle.bone], handle.property, value);
    } else {
        pt_property_get(*pose->animated, handle, value);
    }
}

void pt_pose_get_rest(const pt_pose *pose, pt_property_handle handle, float *value)
{
    if (pt_property_is_transform(handle.property)) {
        pt_property_read(&pose->skeleton->armature->bones[handle.bone].rest, handle.property, value);
    } else if (handle.property == PT_INFLUENCE) {
        const pt_object *object = &pose->rest->objects[handle.object];
        *value = pt_constraint_default_influence(&object->joints[handle.bone].constraints[handle.index],
                                                 object->action);
    } else {
        pt_property_get(pose->rest, handle, value);
    }
}

bool pt_pose_set(const pt_pose *pose, pt_property_handle handle, const float *value)
{
    if (!pt_property_is_transform(handle.property)) {
        return pt_property_set(pose->animated, handle, value);
    }
    pt_transform *local = &pose->skeleton->locals[handle.bone];
    if (handle.property == PT_ROTATION) {
        local->rotation = pt_quat_from_floats(value);
    } else {
        pt_property_write(local, handle.property, value);
    }
    return true;
}
