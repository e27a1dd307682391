#include "editor/armature_edit.h"

#include "editor/selection.h"
#include "eval/rest_pose.h"
#include "ops/rerig/rerig.h"

static pt_status begin(pt_armature_edit *job)
{
    const pt_editor *editor = job->call->editor;
    const pt_object *object = pt_editor_object(editor);
    job->selection = pt_editor_selection(editor);
    if (!job->selection || !pt_rest_skeleton(&job->rest, editor->document, editor->object, &job->arena) ||
        (editor->symmetric && !pt_symmetry_find(&job->sides, object->armature, &job->arena))) {
        return pt_fail_memory(job->call->error);
    }
    if (!pt_affine_invert(&job->rest.placement, &job->into_armature)) {
        return pt_fail(job->call->error, PT_BAD_INPUT, "\"%s\" is scaled flat", object->name);
    }
    return pt_rig_edit_begin(&job->edit, object->armature, job->call->error);
}

static void tell_count(pt_buffer *text, int count, const char *thing)
{
    if (count > 0) {
        pt_buffer_printf(text, "%s%d %s%s", text->size ? ", " : "", count, thing, count == 1 ? "" : "s");
    }
}

static void tell(const pt_armature_edit *job, pt_rerig_report *report)
{
    pt_buffer lost = {0};
    tell_count(&lost, report->lost_constraints, "constraint");
    tell_count(&lost, report->lost_poles, "pole");
    tell_count(&lost, report->lost_curves, "curve");
    if (report->lost_curves > 0) {
        pt_buffer_printf(&lost, " of %d action%s", report->changed_actions,
                         report->changed_actions == 1 ? "" : "s");
    }
    const pt_reporter *warnings = &job->call->editor->load.warnings;
    if (report->weight_receiver) {
        pt_report(&job->call->editor->hooks.notices, "The weights went to %s", report->weight_receiver);
    }
    if (report->has_orphan_weights) {
        pt_report(
            warnings,
            "no parent could take the weights, so those vertices stay put; `autoweight` binds them anew");
    }
    if (lost.size > 0) {
        pt_report(warnings, "also deleted %s: %s", pt_buffer_text(&lost), pt_buffer_text(&report->names));
    }
    if (report->copied_actions > 0) {
        pt_report(warnings, "an object with another armature had the same action, and keeps a copy");
    }
    pt_buffer_release(&lost);
}

/* A deleted joint leaves the selection, and the active one's parent takes its place. */
static pt_status carry_selection(pt_armature_edit *job)
{
    pt_editor *editor = job->call->editor;
    const pt_armature *armature = pt_editor_object(editor)->armature;
    int count = 0;
    for (int i = 0; i < pt_count(job->selection); i++) {
        int joint = job->selection[i];
        if (job->edit.bones[joint].deleted) {
            joint =
                i == pt_count(job->selection) - 1 ? pt_rig_edit_parent_joint(&job->edit, joint) : PT_NO_BONE;
        }
        if (joint != PT_NO_BONE) {
            job->selection[count++] = pt_armature_find(armature, job->edit.bones[joint].bone.name);
        }
    }
    pt_drag_release(&editor->drag);
    return count > 0 ? pt_editor_select(editor, job->selection, count, job->call->error)
                     : pt_editor_activate_object(editor, editor->object, job->call->error);
}

static pt_status apply(pt_armature_edit *job)
{
    pt_editor *editor = job->call->editor;
    pt_rerig_report report = {0};
    pt_status status =
        pt_document_rerig(&editor->document, editor->object, &job->edit, &report, job->call->error);
    if (status == PT_OK) {
        status = carry_selection(job);
    }
    if (status == PT_OK) {
        tell(job, &report);
    }
    pt_buffer_release(&report.names);
    return status;
}

static pt_status end(pt_armature_edit *job, pt_status status)
{
    status = status == PT_OK ? apply(job) : status;
    pt_rig_edit_release(&job->edit);
    pt_arena_release(&job->arena);
    pt_block_release(job->selection);
    return status;
}

pt_status pt_call_rig(const pt_call *call, pt_armature_edit_work *work)
{
    pt_armature_edit job = {.call = call};
    const pt_status status = begin(&job);
    return end(&job, status == PT_OK ? work(&job) : status);
}

pt_status pt_call_rig_with(const pt_call *call, pt_armature_edit_push *work, const void *value)
{
    pt_armature_edit job = {.call = call};
    const pt_status status = begin(&job);
    return end(&job, status == PT_OK ? work(&job, value) : status);
}

int pt_armature_edit_twin(const pt_armature_edit *job, int joint)
{
    const bool has_twin =
        job->call->editor->symmetric && joint != PT_NO_BONE && job->sides.twins[joint] != joint;
    return has_twin ? job->sides.twins[joint] : PT_NO_BONE;
}

bool pt_armature_edit_point(const pt_armature_edit *job, int first_argument, pt_vec3 *point)
{
    if (!pt_call_point(job->call, first_argument, &job->rest, point)) {
        return false;
    }
    *point = pt_affine_point(&job->into_armature, *point);
    return true;
}

bool pt_armature_edit_choose(pt_armature_edit *job, int first)
{
    pt_block_release(job->selection);
    job->selection = pt_call_joints(job->call, first);
    return job->selection != NULL;
}

pt_status pt_armature_edit_select(pt_armature_edit *job, int joint)
{
    int *one = pt_block_resize(job->selection, &pt_ints_type, 1);
    if (!one) {
        return pt_fail_memory(job->call->error);
    }
    one[0] = joint;
    job->selection = one;
    return PT_OK;
}
