/* Choosing the active joint. */
#include "command/editor.h"

static pt_status select_joint(const pt_call *call)
{
    return pt_call_joint(call, pt_call_text(call, 0), &call->editor->joint) ? PT_OK : call->error->status;
}

static pt_status cycle_joints(const pt_call *call, int direction)
{
    const pt_bone *bones = pt_editor_object(call->editor)->armature->bones;
    int joint = PT_NO_BONE;
    if (!pt_call_active_joint(call, &joint)) {
        return call->error->status;
    }
    do {
        joint = joint + direction < 0 ? pt_count(bones) - 1 : joint + direction;
        joint = joint < pt_count(bones) ? joint : 0;
    } while (!bones[joint].is_joint);
    call->editor->joint = joint;
    return PT_OK;
}

static pt_status next_joint(const pt_call *call)
{
    return cycle_joints(call, 1);
}

static pt_status previous_joint(const pt_call *call)
{
    return cycle_joints(call, -1);
}

const pt_command pt_select_commands[] = {
    {"select", "JOINT", "Make it the active joint, which any command can then call by a lone full stop.",
     select_joint},
    {"next joint", "", "Select the next joint.", next_joint},
    {"previous joint", "", "Select the previous joint.", previous_joint},
    {0},
};
