#include "editor/mode.h"

#include "editor/drag.h"
#include "editor/handles/middle_joint.h"
#include "editor/placement.h"
#include "editor/rigging/bone_transforms.h"
#include "editor/view/free_view.h"
#include "eval/animate.h"
#include "eval/rest_pose.h"
#include "eval/springs/apply.h"
#include "render/camera.h"

pt_status pt_editor_set_mode(pt_editor *editor, pt_mode mode, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const int joint = editor->selection.joint;
    if (mode == PT_MODE_WEIGHTS && joint != PT_NO_BONE) {
        editor->tools.brush.position =
            pt_vec3_lerp(skeleton->world[joint].origin, pt_skeleton_tail(skeleton, joint), 0.5F);
    }
    editor->tools.mode = mode;
    editor->selection.latched_joint = PT_NO_BONE;
    return PT_OK;
}

const pt_document *pt_editor_displayed_document(const pt_editor *editor)
{
    if (editor->preview) {
        return pt_block_retain(editor->preview);
    }
    return editor->tools.mode == PT_MODE_EDIT ? pt_document_at_rest(editor->document)
                                              : pt_block_retain(editor->document);
}

pt_status pt_editor_evaluate_displayed(pt_editor *editor, pt_error *error)
{
    const pt_document *displayed = pt_editor_displayed_document(editor);
    if (!displayed) {
        return pt_fail_memory(error);
    }
    const pt_status status = pt_evaluate_bones(&editor->posed, displayed, editor->time, error);
    pt_block_release(displayed);
    return status;
}

pt_status pt_editor_evaluate_shown_bones(pt_editor *editor, pt_error *error)
{
    const pt_document *displayed = pt_editor_displayed_document(editor);
    const pt_status status = displayed ? pt_evaluate_with_springs(&editor->posed, displayed, editor->time,
                                                                  PT_SPRINGS_WHILE_POSING, error)
                                       : pt_fail_memory(error);
    pt_block_release(displayed);
    return status;
}

pt_status pt_editor_evaluate_shown(const pt_editor *editor, const pt_document *displayed,
                                   pt_evaluation *posed, pt_error *error)
{
    const pt_status status =
        pt_evaluate_with_springs(posed, displayed, editor->time, PT_SPRINGS_WHILE_POSING, error);
    return status == PT_OK ? pt_evaluate_surfaces(posed, displayed, editor->pool, pt_isa_best(), error)
                           : status;
}

bool pt_editor_has_handle(const pt_editor *editor)
{
    return editor->selection.joint != PT_NO_BONE || editor->tools.mode == PT_MODE_OBJECT;
}

/* The placement, if memory runs out. */
static pt_affine object_space(const pt_editor *editor, const pt_skeleton *displayed)
{
    const pt_document *animated = pt_document_at_time(editor->document, editor->time);
    const pt_affine space = animated ? pt_editor_carried_space(animated, editor->selection.object, displayed)
                                     : pt_skeleton_model_space(displayed);
    pt_block_release(animated);
    return space;
}

pt_ik_goal pt_editor_handle(const pt_editor *editor, const pt_skeleton *displayed)
{
    static const float GRIP_FACTORS[PT_GRIP_COUNT] = {[PT_GRIP_TAIL] = 1, [PT_GRIP_BONE] = 0.5F};
    const pt_tool_settings *tools = &editor->tools;
    const int joint = editor->selection.joint;
    if (tools->mode == PT_MODE_POSE) {
        return pt_editor_ik_goal(editor, displayed, joint);
    }
    const pt_affine space =
        tools->mode == PT_MODE_OBJECT ? object_space(editor, displayed) : displayed->world[joint];
    pt_ik_goal goal = {.joint = joint};
    goal.target.position = tools->mode == PT_MODE_WEIGHTS ? tools->brush.position : space.origin;
    goal.target.rotation = pt_affine_decompose(&space).rotation;
    if (tools->mode == PT_MODE_EDIT) {
        goal.target.position =
            pt_vec3_lerp(space.origin, pt_skeleton_tail(displayed, joint), GRIP_FACTORS[tools->grip]);
    }
    return goal;
}

static pt_quat local_axes(const pt_editor *editor, const pt_skeleton *skeleton, int joint)
{
    if (editor->tools.mode != PT_MODE_POSE && joint == editor->selection.joint) {
        return pt_editor_handle(editor, skeleton).target.rotation;
    }
    const pt_ik_target target = pt_editor_ik_goal(editor, skeleton, joint).target;
    const bool uses_drag_start = pt_editor_is_dragging(editor, joint) && !target.has_rotation;
    return uses_drag_start ? editor->drag.start_rotation : target.rotation;
}

/* The bone's axes, relative to the joint's local axes. A mirrored joint has its X the other way. */
static pt_quat bone_axes(const pt_skeleton *skeleton, int joint)
{
    if (joint == PT_NO_BONE) {
        return PT_QUAT_IDENTITY;
    }
    const pt_quat axes = skeleton->armature->bones[joint].axes;
    return pt_affine_is_mirrored(&skeleton->world[joint]) ? (pt_quat){axes.x, -axes.y, -axes.z, axes.w}
                                                          : axes;
}

static pt_quat view_rotation(const pt_editor *editor)
{
    const pt_orbit camera = pt_editor_view(editor);
    return pt_orbit_rotation(&camera);
}

pt_quat pt_editor_axes_rotation(const pt_editor *editor, const pt_skeleton *skeleton, int joint, pt_axes axes)
{
    switch (axes) {
    case PT_AXES_LOCAL:
        return local_axes(editor, skeleton, joint);
    case PT_AXES_VIEW:
        return view_rotation(editor);
    case PT_AXES_BODY:
        return pt_skeleton_body_axes(skeleton);
    case PT_AXES_BONE:
        return pt_quat_mul(local_axes(editor, skeleton, joint), bone_axes(skeleton, joint));
    default:
        return PT_QUAT_IDENTITY;
    }
}

/* Moving an elbow or knee leaves the limb's end in place, and rotating it does not, so each is a drag of its
 * own. */
static pt_ik_goal goal_to_change(pt_editor *editor, bool rotates)
{
    const int joint = editor->selection.joint;
    if (pt_editor_is_dragging(editor, joint) && pt_editor_is_middle_handle(editor, joint) &&
        editor->drag.goal.target.has_rotation != rotates) {
        pt_drag_release(&editor->drag);
    }
    return pt_editor_ik_goal(editor, pt_editor_skeleton(editor), joint);
}

pt_status pt_editor_move_handle(pt_editor *editor, pt_vec3 offset, pt_error *error)
{
    switch (editor->tools.mode) {
    case PT_MODE_EDIT:
        return pt_editor_move_bones(editor, offset, error);
    case PT_MODE_OBJECT:
        return pt_editor_move_object(editor, offset, error);
    case PT_MODE_WEIGHTS:
        editor->tools.brush.position = pt_vec3_add(editor->tools.brush.position, offset);
        return PT_OK;
    case PT_MODE_POSE:
        break;
    }
    pt_ik_goal goal = goal_to_change(editor, false);
    goal.target.position = pt_vec3_add(goal.target.position, offset);
    return pt_editor_drag_to(editor, &goal, error);
}

pt_status pt_editor_rotate_handle(pt_editor *editor, pt_quat rotation, pt_error *error)
{
    if (editor->tools.mode == PT_MODE_EDIT) {
        return pt_editor_rotate_bones(editor, rotation, error);
    }
    if (editor->tools.mode == PT_MODE_OBJECT) {
        return pt_editor_rotate_object(editor, rotation, error);
    }
    pt_ik_goal goal = goal_to_change(editor, true);
    goal.target.rotation = pt_quat_normalize(pt_quat_mul(rotation, goal.target.rotation));
    goal.target.has_rotation = true;
    return pt_editor_drag_to(editor, &goal, error);
}
