#include "editor/mode.h"

#include "editor/editor.h"
#include "eval/rest_pose.h"

const pt_document *pt_editor_displayed_document(const pt_editor *editor)
{
    if (editor->preview) {
        return pt_block_retain(editor->preview);
    }
    return editor->mode == PT_MODE_EDIT ? pt_document_at_rest(editor->document)
                                        : pt_block_retain(editor->document);
}

pt_skeleton *pt_editor_shown_skeleton(pt_editor *editor, pt_error *error)
{
    const pt_document *shown = pt_editor_displayed_document(editor);
    const pt_status status =
        shown ? pt_evaluate_bones(&editor->posed, shown, editor->time, error) : pt_fail_memory(error);
    pt_block_release(shown);
    return status == PT_OK ? &editor->posed.skeletons[editor->object] : NULL;
}

bool pt_editor_has_handle(const pt_editor *editor)
{
    return editor->joint != PT_NO_BONE || editor->mode == PT_MODE_OBJECT;
}

bool pt_call_check_handle(const pt_call *call)
{
    int joint = PT_NO_BONE;
    return pt_editor_has_handle(call->editor) || pt_call_active_joint(call, &joint);
}

pt_ik_goal pt_editor_handle(const pt_editor *editor, const pt_skeleton *shown)
{
    static const float ALONG[PT_GRIP_COUNT] = {[PT_GRIP_TAIL] = 1, [PT_GRIP_BONE] = 0.5F};
    if (editor->mode == PT_MODE_POSE) {
        return pt_editor_ik_goal(editor, shown, editor->joint);
    }
    const pt_affine space =
        editor->mode == PT_MODE_OBJECT ? pt_skeleton_model_space(shown) : shown->world[editor->joint];
    pt_ik_goal goal = {.joint = editor->joint};
    goal.target.position = editor->mode == PT_MODE_WEIGHTS ? editor->brush.position : space.origin;
    goal.target.rotation = pt_affine_decompose(&space).rotation;
    if (editor->mode == PT_MODE_EDIT) {
        goal.target.position =
            pt_vec3_lerp(space.origin, pt_skeleton_tail(shown, editor->joint), ALONG[editor->grip]);
    }
    return goal;
}

pt_status pt_mode_move(const pt_call *call, pt_vec3 offset)
{
    pt_editor *editor = call->editor;
    if (editor->mode != PT_MODE_WEIGHTS) {
        return editor->mode == PT_MODE_EDIT ? pt_bones_move(call, offset) : pt_object_move(call, offset);
    }
    call->undo->is_repeatable = false;
    editor->brush.position = pt_vec3_add(editor->brush.position, offset);
    return PT_OK;
}

pt_status pt_mode_turn(const pt_call *call, pt_quat turn)
{
    return call->editor->mode == PT_MODE_EDIT ? pt_bones_turn(call, turn) : pt_object_turn(call, turn);
}
