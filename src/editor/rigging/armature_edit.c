#include "editor/rigging/armature_edit.h"

#include "eval/rest_pose.h"
#include "ops/rerig/rerig.h"

pt_status pt_armature_edit_begin(pt_armature_edit *edit, pt_editor *editor, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    *edit = (pt_armature_edit){.editor = editor, .selection = pt_selection_joints(&editor->selection)};
    if (!edit->selection ||
        !pt_rest_skeleton(&edit->rest, editor->document, editor->selection.object, &edit->arena) ||
        (editor->tools.symmetric && !pt_symmetry_find(&edit->sides, object->armature, &edit->arena))) {
        return pt_fail_memory(error);
    }
    if (!pt_affine_invert(&edit->rest.placement, &edit->into_armature)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is scaled flat", object->name);
    }
    return pt_rig_edit_begin(&edit->rig, object->armature, error);
}

static void write_count(pt_buffer *text, int count, const char *noun)
{
    if (count > 0) {
        pt_buffer_printf(text, "%s%d %s%s", text->size ? ", " : "", count, noun, count == 1 ? "" : "s");
    }
}

static void report_losses(const pt_editor *editor, pt_rerig_report *report)
{
    pt_buffer lost = {0};
    write_count(&lost, report->lost_constraints, "constraint");
    write_count(&lost, report->lost_poles, "pole");
    write_count(&lost, report->lost_curves, "curve");
    if (report->lost_curves > 0) {
        pt_buffer_printf(&lost, " of %d action%s", report->changed_actions,
                         report->changed_actions == 1 ? "" : "s");
    }
    const pt_reporter *warnings = &editor->load.warnings;
    if (report->weight_receiver) {
        pt_report(&editor->hooks.notices, "The weights went to %s", report->weight_receiver);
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

/* A deleted joint leaves the selection. If it was the active joint, its parent becomes active. */
static pt_status remap_selection(pt_armature_edit *edit, pt_error *error)
{
    pt_editor *editor = edit->editor;
    const pt_armature *armature = pt_editor_object(editor)->armature;
    int count = 0;
    for (int i = 0; i < pt_count(edit->selection); i++) {
        int joint = edit->selection[i];
        if (edit->rig.bones[joint].deleted) {
            const bool is_active = i == pt_count(edit->selection) - 1;
            joint = is_active ? pt_rig_edit_parent_joint(&edit->rig, joint) : PT_NO_BONE;
        }
        if (joint != PT_NO_BONE) {
            edit->selection[count++] = pt_armature_find(armature, edit->rig.bones[joint].bone.name);
        }
    }
    pt_drag_release(&editor->drag);
    return count > 0 ? pt_selection_set_joints(&editor->selection, edit->selection, count, error)
                     : pt_editor_activate_object(editor, editor->selection.object, error);
}

static pt_status apply(pt_armature_edit *edit, pt_error *error)
{
    pt_editor *editor = edit->editor;
    pt_rerig_report report = {0};
    pt_status status =
        pt_document_rerig(&editor->document, editor->selection.object, &edit->rig, &report, error);
    if (status == PT_OK) {
        status = remap_selection(edit, error);
    }
    if (status == PT_OK) {
        report_losses(editor, &report);
    }
    pt_buffer_release(&report.names);
    return status;
}

pt_status pt_armature_edit_end(pt_armature_edit *edit, pt_status status, pt_error *error)
{
    if (status == PT_OK) {
        status = apply(edit, error);
    }
    pt_rig_edit_release(&edit->rig);
    pt_arena_release(&edit->arena);
    pt_block_release(edit->selection);
    return status;
}

int pt_armature_edit_twin(const pt_armature_edit *edit, int joint)
{
    const bool has_twin =
        edit->editor->tools.symmetric && joint != PT_NO_BONE && edit->sides.twins[joint] != joint;
    return has_twin ? edit->sides.twins[joint] : PT_NO_BONE;
}

pt_status pt_armature_edit_select(pt_armature_edit *edit, int joint, pt_error *error)
{
    int *selection = pt_block_resize(edit->selection, &pt_ints_type, 1);
    if (!selection) {
        return pt_fail_memory(error);
    }
    selection[0] = joint;
    edit->selection = selection;
    return PT_OK;
}
