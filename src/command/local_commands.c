#include "command/editor.h"
#include "command/local.h"

static const double LARGEST = 1e9;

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

static void set_values(pt_skeleton *skeleton, const pt_channel *channel, int joint, pt_property property,
                       pt_vec3 values)
{
    const pt_transform *rest = &skeleton->armature->bones[joint].rest;
    pt_transform *local = &skeleton->locals[joint];
    if (property == PT_TRANSLATION) {
        local->translation = pt_vec3_add(rest->translation, values);
    } else if (property == PT_ROTATION) {
        const pt_quat turn = pt_quat_from_euler(pt_vec3_scale(values, (float)pt_radians(1)));
        local->rotation =
            pt_limits_confine(&channel->limits, rest->rotation, pt_quat_mul(rest->rotation, turn));
    } else {
        local->scale = pt_vec3_mul(scale_or_one(rest->scale), values);
    }
}

static pt_status local(const pt_call *call)
{
    pt_skeleton *skeleton = pt_editor_unconstrained(call->editor, call->error);
    int joint = PT_NO_BONE;
    int property = 0;
    int axis = 0;
    double value = 0;
    if (!skeleton || !pt_call_joint(call, pt_call_text(call, 0), &joint) ||
        !pt_call_choice(call, pt_call_text(call, 1), PT_LOCAL_NAMES, &property) ||
        !pt_call_choice(call, pt_call_text(call, 2), "x|y|z", &axis) ||
        !pt_call_number(call, pt_call_text(call, 3), &value)) {
        return call->error->status;
    }
    const pt_channel *channel = &pt_editor_object(call->editor)->pose[joint];
    if (fabs(value) > LARGEST) {
        return pt_fail(call->error, PT_BAD_INPUT, "%s is beyond %g", pt_call_text(call, 3), LARGEST);
    }
    if (property == PT_ROTATION && channel->frozen) {
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" is frozen; `unfreeze` frees it",
                       skeleton->armature->bones[joint].name);
    }
    pt_vec3 values = pt_local_values(skeleton, joint, (pt_property)property);
    float *const parts[] = {&values.x, &values.y, &values.z};
    *parts[axis] = (float)value;
    set_values(skeleton, channel, joint, (pt_property)property, values);
    call->traits->pushes = true;
    return pt_editor_take_unconstrained(call->editor, skeleton, call->error);
}

const pt_command pt_local_commands[] = {
    {"local", "JOINT " PT_LOCAL_NAMES " x|y|z VALUE",
     "Set one number of its change from rest: an offset in its parent's space, Z-Y-X Euler degrees, or a "
     "factor.",
     local},
    {0},
};
