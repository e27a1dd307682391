/* Flipping a pose or an action left for right. */
#include "commands/mask_options.h"
#include "editor/keying.h"
#include "editor/mirroring.h"

static pt_status mirror_pose(const pt_call *call)
{
    int side = PT_SIDES;
    const pt_bone_mask *mask = NULL;
    if (!pt_call_choice_option(call, "from", "left|right", &side) || !pt_call_mask(call, &mask)) {
        return call->error->status;
    }
    const pt_status status = pt_editor_mirror_pose(call->editor, (pt_side)side, mask, call->error);
    pt_block_release(mask);
    return status;
}

static pt_status mirror_action(const pt_call *call)
{
    pt_action *action = pt_editor_edit_keys(call->editor, call->error);
    if (!action) {
        return call->error->status;
    }
    return pt_editor_mirror_curves(call->editor, &action->curves)
               ? pt_editor_discard_unkeyed_edits(call->editor, call->error)
               : pt_fail_memory(call->error);
}

const pt_command pt_mirror_commands[] = {
    {"mirror", "[from=left|right] " PT_MASK_USAGE,
     "Flip the pose, or some joints and their twins, left for right; or copy one side to the other.",
     mirror_pose},
    {"action mirror", "", "Flip the whole current action, with its travel.", mirror_action},
    {0},
};
