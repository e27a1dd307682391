/* Moving and turning joints. */
#include "base/text.h"
#include "editor/editor.h"
#include "ik/pins.h"
#include "ik/pole_target.h"
#include "rig/limb.h"

enum { LOOK_ROUNDS = 6 };

static pt_status ik(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    int joint = PT_NO_BONE;
    if (!skeleton || !pt_call_joint(call, pt_call_text(call, 0), &joint)) {
        return call->error->status;
    }
    pt_ik_goal goal = pt_editor_ik_goal(editor, skeleton, joint);
    const pt_ik_target pin = pt_editor_object(editor)->pose[joint].pin;
    goal.target.has_rotation = pin.has_rotation;
    int solver = (int)editor->solver;
    if (!pt_call_point(call, 1, skeleton, &goal.target.position) ||
        !pt_call_choice_option(call, "solver", PT_SOLVER_NAMES, &solver) ||
        !pt_call_chain(call, pt_call_option(call, "chain", "body"), joint, &goal.chain) ||
        !pt_call_rotation(call, skeleton, joint, &goal.target)) {
        return call->error->status;
    }
    if (pin.has_position && pt_call_option(call, "chain", NULL)) {
        pt_channel *channel = pt_call_edit_channel(call, joint);
        if (!channel) {
            return call->error->status;
        }
        channel->chain = goal.chain;
    }
    double count = 0;
    goal.bends_segments = pt_text_to_number(pt_call_option(call, "chain", "body"), &count);
    goal.limb_first = solver == PT_SOLVER_AUTO;
    return pt_editor_solve_ik(editor, &goal, (pt_solver)solver, call->error);
}

/* Reads "x|y|z AMOUNT" for what the mode moves. */
static bool read_push(const pt_call *call, float step, pt_vec3 *direction, double *amount)
{
    const pt_skeleton *shown = pt_editor_shown_skeleton(call->editor, call->error);
    return shown && pt_call_check_handle(call) &&
           pt_call_direction(call, pt_call_text(call, 0), shown, call->editor->joint, direction) &&
           pt_call_amount(call, pt_call_text(call, 1), step, amount);
}

static pt_status move_by(const pt_call *call, pt_vec3 offset)
{
    pt_editor *editor = call->editor;
    if (editor->mode != PT_MODE_POSE) {
        return pt_mode_move(call, offset);
    }
    pt_ik_goal goal = pt_editor_ik_goal(editor, &editor->posed.skeletons[editor->object], editor->joint);
    goal.target.position = pt_vec3_add(goal.target.position, offset);
    return pt_editor_drag_to(editor, &goal, call->error);
}

static pt_status nudge(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_vec3 direction;
    double distance = 0;
    if (!read_push(call, editor->step, &direction, &distance) ||
        move_by(call, pt_vec3_scale(direction, (float)distance)) != PT_OK) {
        return call->error->status;
    }
    editor->latched_axis = pt_text_choice(pt_call_text(call, 0), "x|y|z");
    editor->latched_joint = pt_call_uses_step(call) ? editor->joint : PT_NO_BONE;
    return PT_OK;
}

static pt_status slide(const pt_call *call)
{
    const pt_skeleton *shown = pt_editor_shown_skeleton(call->editor, call->error);
    pt_vec3 offset;
    if (!shown || !pt_call_check_handle(call) || !pt_call_point(call, 0, shown, &offset)) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    return move_by(call, offset);
}

static pt_quat turn_of(pt_vec3 axis, double degrees)
{
    return pt_quat_from_axis_angle(axis, pt_radians(fmod(degrees, 360)));
}

static bool turns_the_pose(const pt_editor *editor)
{
    return editor->mode == PT_MODE_POSE || editor->mode == PT_MODE_WEIGHTS;
}

static pt_status turn(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_vec3 axis;
    double degrees = 0;
    if (!read_push(call, pt_step_angle(editor), &axis, &degrees)) {
        return call->error->status;
    }
    if (!turns_the_pose(editor)) {
        return pt_mode_turn(call, turn_of(axis, degrees));
    }
    pt_ik_goal goal = pt_editor_ik_goal(editor, &editor->posed.skeletons[editor->object], editor->joint);
    goal.target.rotation = pt_quat_normalize(pt_quat_mul(turn_of(axis, degrees), goal.target.rotation));
    goal.target.has_rotation = true;
    return pt_editor_drag_to(editor, &goal, call->error);
}

static pt_status turn_joint(const pt_call *call, pt_skeleton *skeleton, int joint, pt_quat turn)
{
    const pt_channel *channel = &pt_editor_object(call->editor)->pose[joint];
    const pt_bone *bone = &skeleton->armature->bones[joint];
    if (!pt_call_may_turn(call, joint)) {
        return call->error->status;
    }
    pt_skeleton_rotate(skeleton, joint, turn);
    skeleton->locals[joint].rotation =
        pt_limits_clamp_rotation(&channel->limits, bone->rest.rotation, skeleton->locals[joint].rotation);
    return pt_editor_set_pose(call->editor, skeleton, call->error);
}

static pt_status rotate(const pt_call *call)
{
    pt_skeleton *skeleton = pt_editor_skeleton(call->editor, call->error);
    int joint = PT_NO_BONE;
    pt_vec3 axis;
    double degrees = 0;
    if (!skeleton || !pt_call_joint(call, pt_call_text(call, 0), &joint) ||
        !pt_call_direction(call, pt_call_text(call, 1), skeleton, joint, &axis) ||
        !pt_call_amount(call, pt_call_text(call, 2), pt_step_angle(call->editor), &degrees) ||
        turn_joint(call, skeleton, joint, turn_of(axis, degrees)) != PT_OK) {
        return call->error->status;
    }
    if (pt_editor_object(call->editor)->pose[joint].pin.has_rotation) {
        pt_channel *channel = pt_call_edit_channel(call, joint);
        if (!channel) {
            return call->error->status;
        }
        channel->pin.rotation = pt_quat_normalize(pt_quat_mul(turn_of(axis, degrees), channel->pin.rotation));
    }
    return PT_OK;
}

static pt_status swivel_limb(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    int joint = PT_NO_BONE;
    double degrees = 0;
    if (!skeleton || !pt_call_active_joint(call, &joint) ||
        !pt_call_amount(call, pt_call_text(call, 0), pt_step_angle(editor), &degrees)) {
        return call->error->status;
    }
    if (editor->mode == PT_MODE_EDIT) {
        return pt_bones_twist(call, (float)pt_radians(fmod(degrees, 360)));
    }
    pt_ik_goal goal = pt_editor_ik_goal(editor, skeleton, joint);
    pt_swivel swivel;
    if (!pt_swivel_find(skeleton, joint, goal.chain, &swivel)) {
        return pt_fail(call->error, PT_BAD_INPUT, "the chain of \"%s\" has no elbow or knee",
                       skeleton->armature->bones[joint].name);
    }
    const pt_quat turn = turn_of(swivel.axis, degrees);
    if (goal.pole.given) {
        goal.pole.position =
            pt_vec3_add(swivel.middle, pt_quat_rotate(turn, pt_vec3_sub(goal.pole.position, swivel.middle)));
        pt_channel *channel = pt_call_edit_channel(call, joint);
        if (!channel) {
            return call->error->status;
        }
        channel->pole = goal.pole;
    } else if (turn_joint(call, skeleton, swivel.top, turn) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_solve_ik(editor, &goal, editor->solver, call->error);
}

/* The turn from facing +Z to facing this way, with no tilt to the side. */
static pt_quat face(pt_vec3 direction)
{
    const double level = (double)pt_vec3_length((pt_vec3){direction.x, 0, direction.z});
    return pt_quat_from_euler((pt_vec3){(float)pt_atan2((double)-direction.y, level),
                                        (float)pt_atan2((double)direction.x, (double)direction.z), 0});
}

/* The joint moves as its chain turns, so the aim is taken several times. */
static pt_status look(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    pt_ik_goal goal = {.target.has_rotation = true};
    pt_vec3 point;
    if (!skeleton || !pt_call_joint(call, pt_call_text(call, 0), &goal.joint) ||
        !pt_call_point(call, 1, skeleton, &point)) {
        return call->error->status;
    }
    const char *chain = pt_call_option(call, "chain", NULL);
    goal.chain = pt_ik_chain_of(skeleton->armature, pt_editor_object(editor)->pose, goal.joint);
    if (chain && !pt_call_chain(call, chain, goal.joint, &goal.chain)) {
        return call->error->status;
    }
    for (int round = 0; skeleton && round < LOOK_ROUNDS; round++) {
        const pt_vec3 direction = pt_vec3_sub(point, skeleton->world[goal.joint].origin);
        goal.target.rotation = pt_quat_mul(face(direction), pt_skeleton_rest_rotation(skeleton, goal.joint));
        const pt_status status = pt_editor_solve_ik(editor, &goal, editor->solver, call->error);
        skeleton = status == PT_OK ? pt_editor_skeleton(editor, call->error) : NULL;
    }
    return skeleton ? PT_OK : call->error->status;
}

static pt_status reset(const pt_call *call)
{
    return pt_editor_reset_pose(call->editor, call->error);
}

const pt_command pt_pose_commands[] = {
    {"ik",
     "JOINT X Y Z [solver=" PT_SOLVER_NAMES "] [chain=CHAIN] [turn=X,Y,Z] [rotation=X,Y,Z,W] " PT_FROM_USAGE,
     "Turn a joint's ancestors to bring it there, or as near as it can get. The chain is the body unless it "
     "is given here.",
     ik},
    {"nudge", "x|y|z DISTANCE [axes=" PT_AXES_NAMES "]",
     "Move the active joint's target along an axis, and solve. A nudge by a step latches the axis.", nudge},
    {"slide", "X Y Z", "Nudge by this much along all three world axes at once, as the mouse does.", slide},
    {"turn", "x|y|z DEGREES [axes=" PT_AXES_NAMES "]",
     "Turn the active joint's target about an axis, and solve. The joint keeps that rotation through the "
     "drag.",
     turn},
    {"rotate", "JOINT x|y|z DEGREES [axes=" PT_AXES_NAMES "]",
     "Turn a joint about an axis through its head, within its limits.", rotate},
    {"swivel", "DEGREES", "Swing the active limb's elbow or knee around, while its end stays.", swivel_limb},
    {"look", "JOINT X Y Z [chain=CHAIN] " PT_FROM_USAGE,
     "Make a head face a point, upright. Its chain shares the turn.", look},
    {"reset", "", "Go back to the rest pose, or as near as limits allow, and take out the pins and poles.",
     reset},
    {0},
};
