#include "commands/springs/spring_commands.h"

#include <string.h>

#include "commands/joint_arguments.h"
#include "commands/springs/spring_options.h"
#include "eval/assign_actions.h"
#include "ops/springs/chains.h"
#include "ops/springs/colliders.h"

#define KIND_USAGE "[like=" PT_SPRING_KIND_NAMES "] [lag=SECONDS]"

/* `top` is a joint, or PT_NO_BONE for the whole object. */
typedef pt_status chain_command(const pt_call *call, int top);

static const char *joint_name(const pt_call *call, int joint)
{
    return pt_editor_object(call->editor)->armature->bones[joint].name;
}

static pt_status run_on_joints(const pt_call *call, chain_command *run)
{
    int *joints = NULL;
    pt_status status = pt_call_joints(call, 0, &joints);
    for (int i = 0; status == PT_OK && i < pt_count(joints); i++) {
        status = run(call, joints[i]);
    }
    pt_block_release(joints);
    return status;
}

/* The only argument may be "all". */
static pt_status run_on_joints_or_all(const pt_call *call, chain_command *run)
{
    const bool is_all = call->count == 1 && strcmp(pt_call_text(call, 0), "all") == 0 &&
                        pt_armature_find(pt_editor_object(call->editor)->armature, "all") == PT_NO_BONE;
    return is_all ? run(call, PT_NO_BONE) : run_on_joints(call, run);
}

static pt_status check_has_springs(const pt_call *call, int top)
{
    const pt_object *object = pt_editor_object(call->editor);
    if (pt_object_count_springs(object, top) > 0) {
        return PT_OK;
    }
    return pt_call_fail(call, "\"%s\" has no springs; `spring add` adds them",
                        top == PT_NO_BONE ? object->name : joint_name(call, top));
}

static pt_status read_tuning(const pt_call *call, int top, pt_spring_tuning *tuning)
{
    int kind = (int)pt_spring_kind_of_name(joint_name(call, top));
    if (pt_call_choice_option(call, "like", PT_SPRING_KIND_NAMES, &kind) != PT_OK) {
        return call->error->status;
    }
    *tuning = pt_spring_tuning_of((pt_spring_kind)kind);
    if (pt_call_factor_option(call, "drag", &tuning->drag) != PT_OK ||
        pt_call_float_option(call, "lag", &tuning->lag) != PT_OK) {
        return call->error->status;
    }
    tuning->is_lag_exact = pt_call_option(call, "lag", NULL) != NULL;
    if (tuning->is_lag_exact && pt_call_option(call, "stiffness", NULL)) {
        return pt_call_fail(call, "lag= chooses the stiffness, so give only one of them");
    }
    return tuning->lag > 0 ? PT_OK : pt_call_fail(call, "lag must be above 0 seconds");
}

/* An object's first springs bring colliders for its body, unless it has some or the command chooses. */
static pt_status add_chain(const pt_call *call, int top)
{
    pt_editor *editor = call->editor;
    const pt_object *object = pt_editor_object(editor);
    const bool fits_body = !pt_joints_have_springs(object->joints) &&
                           pt_object_count_colliders(object, NULL) == 0 &&
                           strcmp(pt_call_option(call, "colliders", "all"), "none") != 0;
    const pt_bone_handle handle = {editor->selection.object, top};
    pt_spring_tuning tuning;
    if (read_tuning(call, top, &tuning) != PT_OK ||
        pt_document_add_springs(&editor->document, handle, &tuning, call->error) != PT_OK ||
        (fits_body &&
         pt_document_fit_body_colliders(&editor->document, handle.object, call->error) != PT_OK)) {
        return call->error->status;
    }
    return pt_call_apply_spring_options(call, top);
}

static pt_status report_springs(const pt_call *call)
{
    const pt_editor *editor = call->editor;
    const int count = pt_object_count_springs(pt_editor_object(editor), PT_NO_BONE);
    const bool is_idle = count > 0 && !pt_any_object_has_action(editor->document);
    pt_report(&editor->hooks.notices, "%d %s%s", count,
              count == 1 ? "bone has a spring" : "bones have springs",
              is_idle ? "; springs act while an action is current" : "");
    return PT_OK;
}

static pt_status add_springs(const pt_call *call)
{
    return run_on_joints(call, add_chain) == PT_OK ? report_springs(call) : call->error->status;
}

static pt_status add_springs_by_name(const pt_call *call)
{
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    bool is_found = false;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        if (!pt_joint_starts_soft_chain(armature, bone)) {
            continue;
        }
        is_found = true;
        if (pt_object_count_springs(pt_editor_object(call->editor), bone) == 0 &&
            add_chain(call, bone) != PT_OK) {
            return call->error->status;
        }
    }
    return is_found ? report_springs(call)
                    : pt_call_fail(
                          call,
                          "no joint is named as a tail, an ear, hair or cloth; `spring add JOINT` takes any");
}

static pt_status set_chain(const pt_call *call, int top)
{
    return check_has_springs(call, top) == PT_OK ? pt_call_apply_spring_options(call, top)
                                                 : call->error->status;
}

static pt_status set_springs(const pt_call *call)
{
    return call->option_count > 0 ? run_on_joints_or_all(call, set_chain)
                                  : pt_call_fail(call, "say what to change, as in stiffness=2");
}

static pt_status remove_chain(const pt_call *call, int top)
{
    pt_editor *editor = call->editor;
    return pt_document_remove_springs(&editor->document, (pt_bone_handle){editor->selection.object, top})
               ? PT_OK
               : pt_fail_memory(call->error);
}

static pt_status delete_springs(const pt_call *call)
{
    if (run_on_joints_or_all(call, check_has_springs) != PT_OK ||
        run_on_joints_or_all(call, remove_chain) != PT_OK) {
        return call->error->status;
    }
    return report_springs(call);
}

static pt_status add_whole_chain(const pt_call *call, int joint)
{
    return add_chain(call, pt_object_spring_chain_top(pt_editor_object(call->editor), joint));
}

static pt_status remove_whole_chain(const pt_call *call, int joint)
{
    return remove_chain(call, pt_object_spring_chain_top(pt_editor_object(call->editor), joint));
}

static pt_status toggle_springs(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_active_joint(call, &joint) != PT_OK) {
        return call->error->status;
    }
    const pt_object *object = pt_editor_object(call->editor);
    const bool has_springs = pt_object_count_springs(object, pt_object_spring_chain_top(object, joint)) > 0;
    return run_on_joints(call, has_springs ? remove_whole_chain : add_whole_chain) == PT_OK
               ? report_springs(call)
               : call->error->status;
}

const pt_command pt_spring_commands[] = {
    {"spring add", "[JOINT...] " KIND_USAGE " " PT_SPRING_USAGE,
     "Let the joints, or the selected joints, and all below them swing behind the motion.", add_springs},
    {"spring auto", "[lag=SECONDS] " PT_SPRING_USAGE,
     "Add springs to every chain that is named as a tail, an ear, hair or cloth.", add_springs_by_name},
    {"spring set", "[JOINT...] " PT_SPRING_USAGE,
     "Change the springs at and below the joints or the selected joints, or with `all` every spring.",
     set_springs},
    {"spring delete", "[JOINT...]",
     "Remove the springs at and below the joints or the selected joints, or with `all` every spring.",
     delete_springs},
    {"toggle spring", "",
     "Add springs to the tail or other chain that each selected joint is in, or remove them.",
     toggle_springs},
    {0},
};
