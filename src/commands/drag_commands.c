/* How a drag goes: its step, axes, solver and chain. */
#include "base/text.h"
#include "editor/editor.h"
#include "ik/pins.h"
#include "rig/limb.h"

static pt_status step(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const int change = pt_text_choice(pt_call_text(call, 0), "larger|smaller");
    double size = 0;
    if (change >= 0) {
        const float changed = editor->step * (change == 0 ? 2.2F : 1 / 2.2F);
        size = (double)pt_round_step(
            pt_clampf(changed, editor->default_step / 1000, editor->default_step * 100));
    } else if (!pt_call_number(call, pt_call_text(call, 0), &size)) {
        return call->error->status;
    }
    if (!(size >= 1e-20 && size <= 1e20)) {
        return pt_fail(call->error, PT_BAD_INPUT, "a step is from 1e-20 to 1e20, not %s",
                       pt_call_text(call, 0));
    }
    editor->step = (float)size;
    return PT_OK;
}

static pt_status choose_axes(const pt_call *call)
{
    int axes = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), PT_AXES_NAMES, &axes)) {
        return call->error->status;
    }
    call->editor->axes = (pt_axes)axes;
    return PT_OK;
}

static pt_status next_axes(const pt_call *call)
{
    call->editor->axes = (pt_axes)((call->editor->axes + 1) % PT_AXES_COUNT);
    pt_report(&call->editor->hooks.notices, "Moving and turning along the %s axes",
              pt_axes_name(call->editor->axes));
    return PT_OK;
}

static pt_status latch(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int choice = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), "off|x|y|z", &choice)) {
        return call->error->status;
    }
    editor->latched_axis = choice - 1;
    editor->latched_joint = choice > 0 ? editor->joint : PT_NO_BONE;
    return PT_OK;
}

static pt_status use_solver(const pt_call *call, pt_solver solver)
{
    pt_editor *editor = call->editor;
    editor->solver = solver;
    pt_report(&editor->hooks.notices, "Solver: %s", pt_solver_name(solver));
    return PT_OK;
}

static pt_status choose_solver(const pt_call *call)
{
    int solver = 0;
    return pt_call_choice(call, pt_call_text(call, 0), PT_SOLVER_NAMES, &solver)
               ? use_solver(call, (pt_solver)solver)
               : call->error->status;
}

static pt_status next_solver(const pt_call *call)
{
    return use_solver(call, (pt_solver)((call->editor->solver + 1) % PT_SOLVER_COUNT));
}

static bool read_new_chain(const pt_call *call, int joint, int *chain)
{
    const pt_object *object = pt_editor_object(call->editor);
    const int change = pt_text_choice(pt_call_text(call, 0), "longer|shorter");
    if (change < 0) {
        return pt_call_chain(call, pt_call_text(call, 0), joint, chain);
    }
    const int present = pt_ik_chain_of(object->armature, object->pose, joint);
    *chain = present + (change == 0 ? 1 : -1);
    if (*chain < pt_min(pt_chain_limb(object->armature, joint), 1) ||
        *chain > pt_chain_longest(object->armature, joint)) {
        return pt_call_fail(call, "the chain is as %s as it can be", change == 0 ? "long" : "short");
    }
    return true;
}

static pt_status choose_chain(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    int chain = 0;
    if (!pt_call_active_joint(call, &joint) || !read_new_chain(call, joint, &chain)) {
        return call->error->status;
    }
    const bool dragging = pt_editor_is_dragging(editor, joint);
    pt_channel *channel = pt_call_edit_channel(call, joint);
    if (!channel) {
        return call->error->status;
    }
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const bool by_key = pt_text_choice(pt_call_text(call, 0), "longer|shorter") >= 0;
    channel->chain = by_key && chain == pt_chain_limb(armature, joint) ? 0 : chain;
    pt_report(&editor->hooks.notices, "The chain starts at %s",
              armature->bones[pt_joint_ancestor(armature, joint, chain)].name);
    return dragging ? pt_editor_resume_drag(editor, call->error) : PT_OK;
}

const pt_command pt_drag_commands[] = {
    {"step", "larger|smaller|DISTANCE",
     "Set how far a key moves and turns. A DISTANCE or DEGREES may be step or -step.", step},
    {"axes", PT_AXES_NAMES, "Choose the axes of the keys, which nudge, turn and rotate by a step.",
     choose_axes},
    {"next axes", "", "Go on to the next axes.", next_axes},
    {"latch", "x|y|z|off",
     "Make the arrow keys and the mouse slide the target along one axis, until the selection changes.",
     latch},
    {"solver", PT_SOLVER_NAMES, "Choose the solver of nudge, turn and ik.", choose_solver},
    {"next solver", "", "Go on to the next solver.", next_solver},
    {"chain", "longer|shorter|CHAIN",
     "Set what dragging or pinning the active joint turns. A CHAIN is a number of joints, limb, body, or its "
     "top joint.",
     choose_chain},
    {0},
};
