/* Curling and spreading, which rotate many joints at once. */
#include "commands/coordinate_arguments.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/handles/joint_groups.h"

#define CURL_AXIS_NAMES "bend|twist|side"

/* In angle steps. A curl's angle is shared between joints, and a spread's is multiplied by the fingers. */
static const float CURL_STEP = 3, SPREAD_STEP = 0.5F;

/* Reads "JOINT DEGREES". The caller releases the joints. */
static pt_status read_joints_and_angle(const pt_call *call, float angle_steps, int **joints, double *degrees)
{
    const float step = angle_steps * pt_tool_settings_angle_step(&call->editor->tools);
    return pt_call_amount(call, pt_call_text(call, 1), step, degrees) == PT_OK
               ? pt_call_joint_or_selection(call, 0, joints)
               : call->error->status;
}

static pt_status curl(const pt_call *call)
{
    int axis = PT_BEND;
    int *joints = NULL;
    double degrees = 0;
    if (pt_call_choice_option(call, "axis", CURL_AXIS_NAMES, &axis) != PT_OK ||
        read_joints_and_angle(call, CURL_STEP, &joints, &degrees) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_curl(call->editor, joints, axis, degrees, call->error);
    pt_block_release(joints);
    return status;
}

static pt_status spread(const pt_call *call)
{
    int *joints = NULL;
    double degrees = 0;
    if (read_joints_and_angle(call, SPREAD_STEP, &joints, &degrees) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_spread(call->editor, joints, degrees, call->error);
    pt_block_release(joints);
    return status;
}

const pt_command pt_joint_group_commands[] = {
    {"curl", "JOINT DEGREES [axis=" CURL_AXIS_NAMES "]",
     "Bend a joint's whole finger, spine, neck or tail, or all the fingers of a hand. The joints share the "
     "angle. JOINT can be `selected`.",
     curl},
    {"spread", "JOINT DEGREES",
     "Spread the fingers of a joint's hand, by this angle between neighbours. JOINT can be `selected`.",
     spread},
    {0},
};
