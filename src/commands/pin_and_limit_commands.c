/* What kind of joint each is: a ball, a hinge, limited, stiff or frozen. */
#include "base/text.h"
#include "commands/scope_options.h"

static const pt_swing_twist LEAST_TURNS = {{-1, -1, -1}};
static const pt_swing_twist MOST_TURNS = {{1, 1, 1}};

/* If the option is there. */
static bool read_range(const pt_call *call, const char *option, pt_joint_limits *limits, int turn)
{
    const char *text = pt_call_option(call, option, NULL);
    if (!text) {
        return true;
    }
    double range[2];
    if (!pt_call_degree_range(call, option, text, range)) {
        return false;
    }
    limits->low.about[turn] = pt_quarter_tangent(pt_radians(range[0]));
    limits->high.about[turn] = pt_quarter_tangent(pt_radians(range[1]));
    return true;
}

/* Also brings the joint within them. */
static pt_status set_limits(const pt_call *call, int joint, const pt_joint_limits *limits)
{
    pt_skeleton *skeleton = pt_editor_unconstrained(call->editor, call->error);
    pt_channel *channel = skeleton ? pt_call_edit_channel(call, joint) : NULL;
    if (!channel) {
        return call->error->status;
    }
    channel->limits = *limits;
    pt_quat *local = &skeleton->locals[joint].rotation;
    const pt_quat confined =
        pt_limits_clamp_rotation(limits, skeleton->armature->bones[joint].rest.rotation, *local);
    if (pt_quat_angle_between(confined, *local) < 1e-5F) {
        return PT_OK;
    }
    *local = confined;
    channel->frozen_rotation = channel->frozen ? confined : channel->frozen_rotation;
    return pt_editor_set_unconstrained_pose(call->editor, skeleton, call->error);
}

static pt_status hinge(const pt_call *call)
{
    int joint = PT_NO_BONE;
    int axis = 0;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint) ||
        (call->count > 1 && !pt_call_choice(call, pt_call_text(call, 1), "x|y|z", &axis))) {
        return call->error->status;
    }
    const pt_quat natural = pt_editor_object(call->editor)->armature->bones[joint].axes;
    pt_joint_limits limits = {
        .limited = true,
        .axes = call->count > 1 ? pt_quat_from_to(pt_vec3_axis(0), pt_vec3_axis(axis)) : natural,
        .low.about[PT_BEND] = -1,
        .high.about[PT_BEND] = 1,
    };
    return read_range(call, "range", &limits, PT_BEND) ? set_limits(call, joint, &limits)
                                                       : call->error->status;
}

static bool includes_rest(const pt_joint_limits *limits, int turn)
{
    return limits->low.about[turn] <= 0 && limits->high.about[turn] >= 0;
}

static pt_status limit(const pt_call *call)
{
    const pt_object *object = pt_editor_object(call->editor);
    int joint = PT_NO_BONE;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint)) {
        return call->error->status;
    }
    if (call->option_count == 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "limit needs swing=, bend=, side= or twist=");
    }
    pt_joint_limits limits = object->pose[joint].limits;
    if (!limits.limited) {
        limits =
            (pt_joint_limits){true, object->armature->bones[joint].axes, LEAST_TURNS, .high = MOST_TURNS};
    }
    limits.is_human = false;
    if (!read_range(call, "swing", &limits, PT_BEND) || !read_range(call, "swing", &limits, PT_SIDE) ||
        !read_range(call, "bend", &limits, PT_BEND) || !read_range(call, "side", &limits, PT_SIDE) ||
        !read_range(call, "twist", &limits, PT_TWIST)) {
        return call->error->status;
    }
    const bool only_bends = !pt_limits_allow(&limits, PT_SIDE) && includes_rest(&limits, PT_SIDE);
    if (!only_bends && !(includes_rest(&limits, PT_BEND) && includes_rest(&limits, PT_SIDE))) {
        return pt_fail(call->error, PT_BAD_INPUT, "bend and side must both include 0, unless side is 0");
    }
    return set_limits(call, joint, &limits);
}

static pt_status ball(const pt_call *call)
{
    int joint = PT_NO_BONE;
    return pt_call_joint(call, pt_call_text(call, 0), &joint) ? set_limits(call, joint, &(pt_joint_limits){0})
                                                              : call->error->status;
}

static pt_status limits_off(const pt_call *call)
{
    pt_channel *pose = pt_document_edit_pose(&call->editor->document, call->editor->object);
    if (!pose) {
        return pt_fail_memory(call->error);
    }
    for (int bone = 0; bone < pt_count(pose); bone++) {
        pose[bone].limits = (pt_joint_limits){0};
    }
    return PT_OK;
}

static pt_status stiffness(const pt_call *call)
{
    int joint = PT_NO_BONE;
    float share = 0;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint) ||
        !pt_call_factor(call, pt_call_text(call, 1), &share)) {
        return call->error->status;
    }
    pt_channel *channel = pt_call_edit_channel(call, joint);
    if (!channel) {
        return call->error->status;
    }
    channel->stiffness = share;
    return PT_OK;
}

/* It keeps the rotation that is seen, which may be a pin's work, and keeps it as an edit when it is freed. */
static pt_status set_frozen(const pt_call *call, int joint, bool frozen)
{
    const pt_skeleton *seen = pt_editor_skeleton(call->editor, call->error);
    pt_channel *channel = seen ? pt_call_edit_channel(call, joint) : NULL;
    if (!channel) {
        return call->error->status;
    }
    channel->frozen = frozen;
    channel->frozen_rotation = frozen ? seen->locals[joint].rotation : (pt_quat){0};
    pt_report(&call->editor->hooks.notices, "%s %s", frozen ? "Froze" : "Freed",
              seen->armature->bones[joint].name);
    return pt_editor_set_pose(call->editor, seen, call->error) == PT_OK
               ? pt_call_spread_hold(call, joint, PT_HOLD_FROZEN)
               : call->error->status;
}

static pt_status freeze(const pt_call *call)
{
    int joint = PT_NO_BONE;
    return pt_call_joint(call, pt_call_text(call, 0), &joint) ? set_frozen(call, joint, true)
                                                              : call->error->status;
}

static pt_status unfreeze(const pt_call *call)
{
    int joint = PT_NO_BONE;
    return pt_call_joint(call, pt_call_text(call, 0), &joint) ? set_frozen(call, joint, false)
                                                              : call->error->status;
}

static pt_status toggle_freeze(const pt_call *call)
{
    int joint = PT_NO_BONE;
    return pt_call_active_joint(call, &joint)
               ? set_frozen(call, joint, !pt_editor_object(call->editor)->pose[joint].frozen)
               : call->error->status;
}

const pt_command pt_joint_commands[] = {
    {"hinge", "JOINT [x|y|z] [range=MIN:MAX]",
     "Let a joint turn only about one of its own axes; with none, about that of its natural bend.", hinge},
    {"limit", "JOINT [swing=DEGREES] [bend=MIN:MAX] [side=MIN:MAX] [twist=MIN:MAX]",
     "Keep a joint within these degrees of rest. Swing sets both bend and side.", limit},
    {"ball", "JOINT", "Make a joint a ball with no limits, as all are at the start.", ball},
    {"limits off", "", "Make every joint a ball with no limits.", limits_off},
    {"stiffness", "JOINT SHARE", "Make a joint leave more of the turning to the others, from 0 to 1.",
     stiffness},
    {"freeze", "JOINT " PT_SCOPE_USAGE,
     "Keep a joint's local rotation, whatever solvers and the current action would do.", freeze},
    {"unfreeze", "JOINT " PT_SCOPE_USAGE, "Let a frozen joint turn again.", unfreeze},
    {"toggle freeze", "", "Freeze or unfreeze the active joint.", toggle_freeze},
    {0},
};
