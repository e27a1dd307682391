/* Typing one number of a joint's change from rest. */
#include "editor/editor.h"
#include "editor/local_values.h"

static const double LARGEST = 1e9;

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
    if (property == PT_ROTATION && !pt_call_may_turn(call, joint)) {
        return call->error->status;
    }
    pt_vec3 values = pt_local_values(skeleton, joint, (pt_property)property);
    float *const parts[] = {&values.x, &values.y, &values.z};
    *parts[axis] = (float)value;
    pt_local_values_set(skeleton, channel, joint, (pt_property)property, values);
    call->undo->is_repeatable = true;
    return pt_editor_set_unconstrained_pose(call->editor, skeleton, call->error);
}

const pt_command pt_local_commands[] = {
    {"local", "JOINT " PT_LOCAL_NAMES " x|y|z VALUE",
     "Set one number of a joint's change from rest: an offset in its parent's space, Z-Y-X Euler degrees, or "
     "a factor.",
     local},
    {0},
};
