#include "editor/local_values.h"
#include "rig/skeleton.h"

static pt_vec3 scale_or_one(pt_vec3 scale)
{
    return (pt_vec3){scale.x != 0 ? scale.x : 1, scale.y != 0 ? scale.y : 1, scale.z != 0 ? scale.z : 1};
}

pt_vec3 pt_local_values(const pt_skeleton *skeleton, int joint, pt_property property)
{
    const pt_transform *rest = &skeleton->armature->bones[joint].rest;
    const pt_transform *local = &skeleton->locals[joint];
    if (property == PT_TRANSLATION) {
        return pt_vec3_sub(local->translation, rest->translation);
    }
    if (property == PT_ROTATION) {
        return pt_vec3_scale(pt_quat_to_euler(pt_quat_mul(pt_quat_inverse(rest->rotation), local->rotation)),
                             (float)pt_degrees(1));
    }
    const pt_vec3 unit = scale_or_one(rest->scale);
    return (pt_vec3){local->scale.x / unit.x, local->scale.y / unit.y, local->scale.z / unit.z};
}

void pt_local_values_set(pt_skeleton *skeleton, const pt_joint_limits *limits, int joint,
                         pt_property property, pt_vec3 values)
{
    const pt_transform *rest = &skeleton->armature->bones[joint].rest;
    pt_transform *local = &skeleton->locals[joint];
    if (property == PT_TRANSLATION) {
        local->translation = pt_vec3_add(rest->translation, values);
    } else if (property == PT_ROTATION) {
        const pt_quat change = pt_quat_from_euler(pt_vec3_scale(values, (float)pt_radians(1)));
        local->rotation =
            pt_limits_clamp_rotation(limits, rest->rotation, pt_quat_mul(rest->rotation, change));
    } else {
        local->scale = pt_vec3_mul(scale_or_one(rest->scale), values);
    }
}
