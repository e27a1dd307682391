/* What IK keeps to: pins and poles, and each joint's limits, stiffness and frozen rotation. */
#include "commands/coordinate_arguments.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/joint_settings.h"

static pt_status pin_joint(const pt_call *call, int joint)
{
    int holds_rotation = pt_pin_holds_rotation_by_default(pt_editor_object(call->editor)->armature, joint);
    pt_action_scope scope = PT_SCOPE_CURRENT;
    if (pt_call_choice_option(call, "hold", "position|both", &holds_rotation) != PT_OK ||
        pt_call_scope_option(call, &scope) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_pin(call->editor, joint, holds_rotation, scope, call->error);
}

static pt_status pin(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    return pin_joint(call, joint);
}

static pt_status unpin(const pt_call *call)
{
    int joint = PT_NO_BONE;
    pt_action_scope scope = PT_SCOPE_CURRENT;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK || pt_call_scope_option(call, &scope) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_unpin(call->editor, joint, scope, call->error);
}

static pt_status toggle_pin(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_active_joint(call, &joint) != PT_OK) {
        return call->error->status;
    }
    if (pt_editor_target(call->editor, joint).pin.has_position) {
        return pt_editor_unpin(call->editor, joint, PT_SCOPE_CURRENT, call->error);
    }
    return pin_joint(call, joint);
}

static pt_status pole(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    pt_pole wanted = {.given = call->count > 1};
    pt_action_scope scope = PT_SCOPE_CURRENT;
    if (pt_editor_evaluate(editor, call->error) != PT_OK ||
        pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        (wanted.given && pt_call_point(call, 1, pt_editor_skeleton(editor), &wanted.position) != PT_OK) ||
        pt_call_scope_option(call, &scope) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_pole(editor, joint, wanted, scope, call->error);
}

const pt_command pt_pin_commands[] = {
    {"pin", "JOINT [hold=position|both] " PT_SCOPE_USAGE,
     "Hold a joint in place, even while the current action plays. A foot also keeps its rotation.", pin},
    {"unpin", "[JOINT] " PT_SCOPE_USAGE,
     "Remove a joint's pin, or all pins, in the current action. The pose does not change.", unpin},
    {"toggle pin", "", "Pin or unpin the active joint.", toggle_pin},
    {"pole", "JOINT [X Y Z] " PT_FROM_USAGE " " PT_SCOPE_USAGE,
     "Keep the elbow or knee above a hand or foot pointing toward a point. With no point, remove the pole.",
     pole},
    {0},
};

/* Sets the limits about one axis, if the option is given. */
static pt_status read_range(const pt_call *call, const char *option, pt_joint_limits *limits, int axis)
{
    const char *text = pt_call_option(call, option, NULL);
    if (!text) {
        return PT_OK;
    }
    double range[2];
    if (pt_call_degree_range(call, option, text, range) != PT_OK) {
        return call->error->status;
    }
    limits->low.about[axis] = pt_quarter_tangent(pt_radians(range[0]));
    limits->high.about[axis] = pt_quarter_tangent(pt_radians(range[1]));
    return PT_OK;
}

static pt_status hinge(const pt_call *call)
{
    int joint = PT_NO_BONE;
    int axis = 0;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        pt_call_choice_argument(call, 1, "x|y|z", &axis) != PT_OK) {
        return call->error->status;
    }
    const pt_quat natural = pt_editor_object(call->editor)->armature->bones[joint].axes;
    pt_joint_limits limits = {
        .limited = true,
        .axes = call->count > 1 ? pt_quat_from_to(pt_vec3_axis(0), pt_vec3_axis(axis)) : natural,
        .low.about[PT_BEND] = -1,
        .high.about[PT_BEND] = 1,
    };
    if (read_range(call, "range", &limits, PT_BEND) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_limits(call->editor, joint, &limits, call->error);
}

static bool includes_rest(const pt_joint_limits *limits, int axis)
{
    return limits->low.about[axis] <= 0 && limits->high.about[axis] >= 0;
}

static pt_status limit(const pt_call *call)
{
    const pt_object *object = pt_editor_object(call->editor);
    int joint = PT_NO_BONE;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    if (call->option_count == 0) {
        return pt_call_fail(call, "limit needs swing=, bend=, side= or twist=");
    }
    pt_joint_limits limits = object->joints[joint].limits;
    if (!limits.limited) {
        limits = (pt_joint_limits){.limited = true,
                                   .axes = object->armature->bones[joint].axes,
                                   .low = {{-1, -1, -1}},
                                   .high = {{1, 1, 1}}};
    }
    limits.is_human = false;
    if (read_range(call, "swing", &limits, PT_BEND) != PT_OK ||
        read_range(call, "swing", &limits, PT_SIDE) != PT_OK ||
        read_range(call, "bend", &limits, PT_BEND) != PT_OK ||
        read_range(call, "side", &limits, PT_SIDE) != PT_OK ||
        read_range(call, "twist", &limits, PT_TWIST) != PT_OK) {
        return call->error->status;
    }
    const bool only_bends = !pt_limits_allow(&limits, PT_SIDE) && includes_rest(&limits, PT_SIDE);
    if (!only_bends && !(includes_rest(&limits, PT_BEND) && includes_rest(&limits, PT_SIDE))) {
        return pt_call_fail(call, "bend and side must both include 0, unless side is 0");
    }
    return pt_editor_set_limits(call->editor, joint, &limits, call->error);
}

static pt_status ball(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_limits(call->editor, joint, &(pt_joint_limits){0}, call->error);
}

static pt_status limits_off(const pt_call *call)
{
    return pt_editor_clear_limits(call->editor, false, call->error);
}

static pt_status stiffness(const pt_call *call)
{
    int joint = PT_NO_BONE;
    float factor = 0;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        pt_call_factor(call, pt_call_text(call, 1), &factor) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_stiffness(call->editor, joint, factor, call->error);
}

static pt_status set_frozen(const pt_call *call, bool frozen)
{
    int joint = PT_NO_BONE;
    pt_action_scope scope = PT_SCOPE_CURRENT;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK || pt_call_scope_option(call, &scope) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_frozen(call->editor, joint, frozen, scope, call->error);
}

static pt_status freeze(const pt_call *call)
{
    return set_frozen(call, true);
}

static pt_status unfreeze(const pt_call *call)
{
    return set_frozen(call, false);
}

static pt_status toggle_freeze(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_active_joint(call, &joint) != PT_OK) {
        return call->error->status;
    }
    const bool was_frozen = pt_editor_target(call->editor, joint).frozen;
    return pt_editor_set_frozen(call->editor, joint, !was_frozen, PT_SCOPE_CURRENT, call->error);
}

const pt_command pt_joint_commands[] = {
    {"hinge", "JOINT [x|y|z] [range=MIN:MAX]",
     "Let a joint rotate about only one of its own axes. The default is the axis of its natural bend.",
     hinge},
    {"limit", "JOINT [swing=DEGREES] [bend=MIN:MAX] [side=MIN:MAX] [twist=MIN:MAX]",
     "Keep a joint within these angles of its rest pose. swing= sets both bend and side.", limit},
    {"ball", "JOINT", "Remove a joint's limits, making it a free ball joint again.", ball},
    {"limits off", "", "Remove the limits of every joint.", limits_off},
    {"stiffness", "JOINT SHARE",
     "Set a joint's stiffness, from 0 to 1. IK rotates a stiff joint less, and the other joints more.",
     stiffness},
    {"freeze", "JOINT " PT_SCOPE_USAGE, "Lock a joint's local rotation against IK and the current action.",
     freeze},
    {"unfreeze", "JOINT " PT_SCOPE_USAGE, "Let a frozen joint rotate again.", unfreeze},
    {"toggle freeze", "", "Freeze or unfreeze the active joint.", toggle_freeze},
    {0},
};
