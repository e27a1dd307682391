/* Moving and rotating joints, and the step, axes, solver and chain of a drag. */
#include "base/text.h"
#include "commands/coordinate_arguments.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/curves/turn_tracking.h"
#include "editor/drag.h"
#include "editor/face/face_pose.h"
#include "editor/local_values.h"
#include "editor/mode.h"
#include "editor/posing.h"
#include "editor/rigging/bone_transforms.h"
#include "editor/unkeyed_edits.h"
#include "ik/pins.h"
#include "rig/limb.h"

static const double MAX_LOCAL_VALUE = 1e9;

static pt_status ik(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    if (pt_editor_evaluate(editor, call->error) != PT_OK ||
        pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_ik_target pin = pt_editor_target(editor, joint).pin;
    const char *chain = pt_call_option(call, "chain", NULL);
    int solver = (int)editor->tools.solver;
    pt_ik_goal goal = pt_editor_ik_goal(editor, skeleton, joint);
    goal.target.has_rotation = pin.has_rotation;
    if (pt_call_point(call, 1, skeleton, &goal.target.position) != PT_OK ||
        pt_call_choice_option(call, "solver", PT_SOLVER_NAMES, &solver) != PT_OK ||
        pt_call_chain(call, chain ? chain : "body", joint, &goal.chain) != PT_OK ||
        pt_call_rotation(call, skeleton, joint, &goal.target) != PT_OK) {
        return call->error->status;
    }
    if (pin.has_position && chain) {
        pt_joint_settings *joints = pt_editor_edit_joints(editor);
        if (!joints) {
            return pt_fail_memory(call->error);
        }
        joints[joint].chain = goal.chain;
    }
    double joint_count = 0;
    goal.bends_segments = chain && pt_text_to_number(chain, &joint_count);
    goal.limb_first = solver == PT_SOLVER_AUTO;
    return pt_editor_solve_ik(editor, &goal, (pt_solver)solver, call->error);
}

/* Reads "x|y|z AMOUNT" for the mode's handle. */
static pt_status read_axis_and_amount(const pt_call *call, float step, pt_vec3 *axis, double *amount)
{
    pt_editor *editor = call->editor;
    if (pt_editor_evaluate_displayed(editor, call->error) != PT_OK || pt_call_check_handle(call) != PT_OK ||
        pt_call_direction(call, pt_call_text(call, 0), pt_editor_skeleton(editor), editor->selection.joint,
                          axis) != PT_OK) {
        return call->error->status;
    }
    return pt_call_amount(call, pt_call_text(call, 1), step, amount);
}

/* Moving the brush is no edit. */
static pt_status move_handle(const pt_call *call, pt_vec3 offset)
{
    call->undo->is_repeatable = call->editor->tools.mode != PT_MODE_WEIGHTS;
    return pt_editor_move_handle(call->editor, offset, call->error);
}

static pt_status nudge(const pt_call *call)
{
    pt_vec3 direction = {0};
    double distance = 0;
    if (read_axis_and_amount(call, call->editor->tools.step, &direction, &distance) != PT_OK) {
        return call->error->status;
    }
    return move_handle(call, pt_vec3_scale(direction, (float)distance));
}

static pt_status slide(const pt_call *call)
{
    pt_vec3 offset;
    if (pt_editor_evaluate_displayed(call->editor, call->error) != PT_OK ||
        pt_call_check_handle(call) != PT_OK ||
        pt_call_point(call, 0, pt_editor_skeleton(call->editor), &offset) != PT_OK) {
        return call->error->status;
    }
    return move_handle(call, offset);
}

static pt_status turn(const pt_call *call)
{
    pt_vec3 axis = {0};
    double degrees = 0;
    if (read_axis_and_amount(call, pt_tool_settings_angle_step(&call->editor->tools), &axis, &degrees) !=
        PT_OK) {
        return call->error->status;
    }
    return pt_editor_turn_handle(call->editor, axis, degrees, call->error);
}

static pt_status rotate_joint(const pt_call *call, int joint)
{
    pt_editor *editor = call->editor;
    pt_vec3 axis;
    double degrees = 0;
    if (pt_editor_evaluate(editor, call->error) != PT_OK ||
        pt_call_direction(call, pt_call_text(call, 1), pt_editor_skeleton(editor), joint, &axis) != PT_OK ||
        pt_call_amount(call, pt_call_text(call, 2), pt_tool_settings_angle_step(&editor->tools), &degrees) !=
            PT_OK) {
        return call->error->status;
    }
    return pt_editor_turn_joint(editor, joint, axis, degrees, call->error);
}

static pt_status rotate(const pt_call *call)
{
    int *joints = NULL;
    pt_status status = pt_call_joint_or_selection(call, 0, &joints);
    for (int i = 0; status == PT_OK && i < pt_count(joints); i++) {
        status = rotate_joint(call, joints[i]);
    }
    pt_block_release(joints);
    return status;
}

static pt_status swivel_limb(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    double degrees = 0;
    if (pt_call_active_joint(call, &joint) != PT_OK ||
        pt_call_amount(call, pt_call_text(call, 0), pt_tool_settings_angle_step(&editor->tools), &degrees) !=
            PT_OK) {
        return call->error->status;
    }
    if (editor->tools.mode == PT_MODE_EDIT) {
        return pt_editor_roll_bones(editor, (float)pt_radians(fmod(degrees, 360)), call->error);
    }
    return pt_editor_swivel_limb(editor, joint, degrees, call->error);
}

static pt_status reset(const pt_call *call)
{
    const pt_bone_mask *mask = NULL;
    if (pt_call_mask(call, &mask) != PT_OK) {
        return call->error->status;
    }
    pt_status status = pt_editor_reset_pose(call->editor, mask, call->error);
    if (status == PT_OK && !mask) {
        status = pt_editor_reset_face(call->editor, call->error);
    }
    pt_block_release(mask);
    return status;
}

const pt_command pt_pose_commands[] = {
    {"ik",
     "JOINT X Y Z [solver=" PT_SOLVER_NAMES "] [chain=CHAIN] [turn=X,Y,Z] [rotation=X,Y,Z,W] " PT_FROM_USAGE,
     "Move a joint to a point, or as close as it can reach, by rotating its ancestors. The default chain is "
     "the whole body.",
     ik},
    {"nudge", "x|y|z DISTANCE [axes=" PT_AXES_NAMES "]", "Drag the active joint along an axis with IK.",
     nudge},
    {"slide", "X Y Z", "Drag the active joint by an offset in world space, as the mouse does.", slide},
    {"turn", "x|y|z DEGREES [axes=" PT_AXES_NAMES "]",
     "Rotate the active joint's target about an axis with IK. The joint keeps that rotation for the rest of "
     "the drag.",
     turn},
    {"rotate", "JOINT x|y|z DEGREES [axes=" PT_AXES_NAMES "]",
     "Rotate a joint about an axis, without IK. The joint stays within its limits. `selected` in place of a "
     "JOINT rotates each selected joint.",
     rotate},
    {"swivel", "DEGREES", "Swing the active limb's elbow or knee. The hand or foot stays in place.",
     swivel_limb},
    {"reset", PT_MASK_USAGE,
     "Return to the rest pose, or return some joints to it. This also removes their pins and poles; joint "
     "limits still apply.",
     reset},
    {0},
};

static pt_status set_local_component(const pt_call *call, int joint, pt_property property, int axis,
                                     float value)
{
    pt_editor *editor = call->editor;
    if (pt_editor_evaluate_unconstrained(editor, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_vec3 values = pt_local_values(pt_editor_skeleton(editor), joint, property);
    if (property == PT_ROTATION && pt_editor_joint_angles(editor, joint, &values, call->error) != PT_OK) {
        return call->error->status;
    }
    float *const components[] = {&values.x, &values.y, &values.z};
    *components[axis] = value;
    return property == PT_ROTATION ? pt_editor_set_joint_angles(editor, joint, values, call->error)
                                   : pt_editor_set_local_values(editor, joint, property, values, call->error);
}

static pt_status local(const pt_call *call)
{
    int joint = PT_NO_BONE;
    int property = 0;
    int axis = 0;
    double value = 0;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        pt_call_choice_argument(call, 1, PT_LOCAL_NAMES, &property) != PT_OK ||
        pt_call_choice_argument(call, 2, "x|y|z", &axis) != PT_OK ||
        pt_call_number(call, pt_call_text(call, 3), &value) != PT_OK) {
        return call->error->status;
    }
    if (fabs(value) > MAX_LOCAL_VALUE) {
        return pt_call_fail(call, "%s is beyond %g", pt_call_text(call, 3), MAX_LOCAL_VALUE);
    }
    call->undo->is_repeatable = true;
    return set_local_component(call, joint, (pt_property)property, axis, (float)value);
}

const pt_command pt_local_commands[] = {
    {"local", "JOINT " PT_LOCAL_NAMES " x|y|z VALUE",
     "Set one component of a joint's change from rest: its offset in its parent's space, a Z-Y-X Euler angle "
     "in degrees, or a scale factor.",
     local},
    {0},
};

static pt_status step(const pt_call *call)
{
    pt_tool_settings *tools = &call->editor->tools;
    const char *text = pt_call_text(call, 0);
    const int change = pt_text_choice(text, "larger|smaller");
    double size = 0;
    if (change >= 0) {
        size = (double)pt_tool_settings_next_step(tools, change == 0);
    } else if (pt_call_number(call, text, &size) != PT_OK) {
        return call->error->status;
    }
    if (!(size >= 1e-20 && size <= 1e20)) {
        return pt_call_fail(call, "a step is from 1e-20 to 1e20, not %s", text);
    }
    tools->step = (float)size;
    return PT_OK;
}

static pt_status choose_axes(const pt_call *call)
{
    int axes = 0;
    if (pt_call_choice_argument(call, 0, PT_AXES_NAMES, &axes) != PT_OK) {
        return call->error->status;
    }
    call->editor->tools.axes = (pt_axes)axes;
    return PT_OK;
}

static pt_status next_axes(const pt_call *call)
{
    call->editor->tools.axes = (pt_axes)((call->editor->tools.axes + 1) % PT_AXES_COUNT);
    pt_report(&call->editor->hooks.notices, "Moving and turning along the %s axes",
              pt_axes_name(call->editor->tools.axes));
    return PT_OK;
}

static pt_status latch(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int choice = 0;
    if (pt_call_choice_argument(call, 0, "off|x|y|z", &choice) != PT_OK) {
        return call->error->status;
    }
    editor->selection.latched_axis = choice - 1;
    editor->selection.latched_joint = choice > 0 ? editor->selection.joint : PT_NO_BONE;
    return PT_OK;
}

static pt_status use_solver(const pt_call *call, pt_solver solver)
{
    pt_editor *editor = call->editor;
    editor->tools.solver = solver;
    pt_report(&editor->hooks.notices, "Solver: %s", pt_solver_name(solver));
    return PT_OK;
}

static pt_status choose_solver(const pt_call *call)
{
    int solver = 0;
    if (pt_call_choice_argument(call, 0, PT_SOLVER_NAMES, &solver) != PT_OK) {
        return call->error->status;
    }
    return use_solver(call, (pt_solver)solver);
}

static pt_status next_solver(const pt_call *call)
{
    return use_solver(call, (pt_solver)((call->editor->tools.solver + 1) % PT_SOLVER_COUNT));
}

static pt_status step_chain(const pt_call *call, int joint, bool longer, int *chain)
{
    const pt_object *object = pt_editor_object(call->editor);
    *chain = pt_ik_chain_of(object->armature, pt_object_ik_rig(object), joint) + (longer ? 1 : -1);
    if (*chain < pt_min(pt_chain_limb(object->armature, joint), 1) ||
        *chain > pt_chain_longest(object->armature, joint)) {
        return pt_call_fail(call, "the chain is as %s as it can be", longer ? "long" : "short");
    }
    return PT_OK;
}

static pt_status choose_chain(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const int change = pt_text_choice(pt_call_text(call, 0), "longer|shorter");
    int joint = PT_NO_BONE;
    int chain = 0;
    if (pt_call_active_joint(call, &joint) != PT_OK ||
        (change < 0 && pt_call_chain(call, pt_call_text(call, 0), joint, &chain) != PT_OK) ||
        (change >= 0 && step_chain(call, joint, change == 0, &chain) != PT_OK)) {
        return call->error->status;
    }
    pt_report(&editor->hooks.notices, "The chain starts at %s",
              armature->bones[pt_joint_ancestor(armature, joint, chain)].name);
    call->undo->is_repeatable = change >= 0;
    const bool is_back_at_default = change >= 0 && chain == pt_chain_limb(armature, joint);
    return pt_editor_set_chain(editor, joint, is_back_at_default ? 0 : chain, call->error);
}

const pt_command pt_drag_commands[] = {
    {"step", "larger|smaller|DISTANCE",
     "Set how far one key press moves or rotates. In other commands, a DISTANCE or DEGREES can be `step` or "
     "`-step`.",
     step},
    {"axes", PT_AXES_NAMES,
     "Choose the axes that nudge, turn and rotate use when they move by `step`, as the keys do.",
     choose_axes},
    {"next axes", "", "Switch to the next set of axes.", next_axes},
    {"latch", "x|y|z|off",
     "Lock the mouse to one axis. It drags the target along that axis until the selection changes.", latch},
    {"solver", PT_SOLVER_NAMES, "Choose the IK solver for nudge, turn and ik.", choose_solver},
    {"next solver", "", "Switch to the next IK solver.", next_solver},
    {"chain", "longer|shorter|CHAIN",
     "Choose which joints a drag rotates. This applies to the active joint and its pin. A CHAIN is a number "
     "of joints, limb, body, or the name of its top joint.",
     choose_chain},
    {0},
};
