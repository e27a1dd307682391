/* Actions from other rigs. */
#include <string.h>

#include "editor/files.h"
#include "editor/keying.h"
#include "model/action_source.h"
#include "ops/merge.h"
#include "ops/retarget/retargeter.h"

/* Some of a file's actions, and how they are to come over. */
typedef struct order {
    int first, count;
    bool locks_feet;
    const char *name; /* or NULL */
} order;

static pt_status read_order(const pt_call *call, const pt_document *source, order *wanted)
{
    const char *which = pt_call_text_or(call, 1, NULL);
    int locks = 0;
    *wanted = (order){pt_max(source->objects[0].action, 0), 1, false, pt_call_option(call, "name", NULL)};
    if (pt_count(source->actions) == 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "%s: it has no action", pt_call_text(call, 0));
    }
    if (which && strcmp(which, "all") == 0 && pt_document_action_named(source, which) == PT_NO_ACTION) {
        *wanted = (order){0, pt_count(source->actions), false, wanted->name};
    } else if (which && pt_document_find_action(source, which, &wanted->first, call->error) != PT_OK) {
        pt_error_locate(call->error, "%s", pt_call_text(call, 0));
        return call->error->status;
    }
    if (!pt_call_choice_option(call, "feet", "free|lock", &locks) ||
        (wanted->name && pt_editor_check_action_name(call->editor, wanted->name, call->error) != PT_OK)) {
        return call->error->status;
    }
    if (wanted->name && wanted->count > 1) {
        return pt_fail(call->error, PT_BAD_INPUT, "name= is for one action, and these are %d", wanted->count);
    }
    if (!which && pt_count(source->actions) > 1) {
        pt_report(&call->editor->load.warnings, "taking \"%s\", of %d actions; name another, or `all`",
                  source->actions[wanted->first].name, pt_count(source->actions));
    }
    wanted->locks_feet = locks;
    return PT_OK;
}

static pt_status bring(const pt_call *call, pt_retargeter *job, const order *wanted, int action)
{
    const pt_curve *curves = NULL;
    if (pt_retargeter_run(job, action, wanted->locks_feet, &curves, call->error) != PT_OK) {
        return call->error->status;
    }
    const char *name =
        wanted->name ? wanted->name : pt_document_added_action_name(job->source.document, action);
    if (pt_editor_add_action_from_curves(call->editor, name, curves, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_action *taken =
        pt_document_edit_action(&call->editor->document, pt_editor_object(call->editor)->action);
    if (!taken) {
        return pt_fail_memory(call->error);
    }
    pt_action_inherit_source(taken, &job->source.document->actions[action]);
    return PT_OK;
}

static pt_status retarget(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_document *source = NULL;
    if (pt_load(pt_call_text(call, 0), &editor->load, &source, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_retargeter job = {0};
    order wanted = {0};
    pt_status status = read_order(call, source, &wanted);
    if (status == PT_OK) {
        status = pt_retargeter_open(&job, pt_document_motion_source(source),
                                    (pt_object_ref){editor->document, editor->object}, false, call->error);
    }
    if (status == PT_OK && wanted.locks_feet && !job.by_role) {
        status = pt_fail(call->error, PT_BAD_INPUT, "feet=lock needs a humanoid on both sides");
    }
    for (int i = 0; status == PT_OK && i < wanted.count; i++) {
        status = bring(call, &job, &wanted, wanted.first + i);
    }
    if (status == PT_OK) {
        pt_warn_of_unbound_meshes(pt_editor_object(editor), &editor->load.warnings);
    }
    if (status == PT_OK && wanted.count > 1) {
        pt_report(&editor->hooks.notices, "%d actions came over; \"%s\" is current", wanted.count,
                  pt_editor_action(editor)->name);
    }
    pt_retargeter_release(&job);
    pt_block_release(source);
    return status;
}

const pt_command pt_retarget_commands[] = {
    {"retarget", "FILE [ACTION|all] [feet=free|lock] [name=NAME]",
     "Bring an action over from another humanoid or a rig with the same bones, by default its first, and "
     "make it current. Planted feet can be locked by IK.",
     retarget},
    {0},
};
