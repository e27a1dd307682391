#include "editor/rigging/automatic_rig.h"

#include "ops/fit/fit_skeleton.h"
#include "ops/repair/repair_rig.h"
#include "ops/rerig/replace_armature.h"

static void report_fit(const pt_editor *editor, const pt_fit_report *report, bool with_fingers)
{
    const pt_object *object = pt_editor_object(editor);
    if (report->rejection) {
        pt_report(&editor->load.warnings,
                  "the skeleton is only scaled to the box of \"%s\", which seems no humanoid: %s",
                  object->name, report->rejection);
        return;
    }
    pt_buffer line = {0};
    pt_buffer_printf(&line, "Fitted %d joints", pt_armature_joint_count(object->armature));
    if (with_fingers && !report->has_fingers) {
        pt_buffer_append_text(&line, ", with no fingers, as five do not stand apart");
    }
    if (report->quarter_turns) {
        pt_buffer_append_text(&line, "; turned the mesh to face +Z");
    }
    if (report->rerig.lost_curves || report->rerig.lost_constraints) {
        pt_buffer_printf(&line, "; the old ones took %d curves and %d constraints along",
                         report->rerig.lost_curves, report->rerig.lost_constraints);
    }
    pt_report(&editor->hooks.notices, "%s; `autoweight` comes next", pt_buffer_text(&line));
    pt_buffer_release(&line);
}

pt_status pt_editor_fit_skeleton(pt_editor *editor, bool with_fingers, pt_error *error)
{
    const pt_document *mannequin = NULL;
    if (pt_load(PT_MANNEQUIN, &(pt_load_options){0}, &mannequin, error) != PT_OK) {
        return error->status;
    }
    pt_fit_report report = {0};
    pt_status status = pt_document_fit_skeleton(&editor->document, editor->selection.object,
                                                mannequin->objects[0].armature, with_fingers, &report, error);
    pt_block_release(mannequin);
    if (status == PT_OK) {
        status = pt_editor_reset_for_object(editor, error);
    }
    if (status == PT_OK) {
        report_fit(editor, &report, with_fingers);
    }
    pt_buffer_release(&report.rerig.names);
    return status;
}

pt_status pt_editor_join_detached_parts(pt_editor *editor, pt_error *error)
{
    const pt_armature *before = pt_block_retain(pt_editor_object(editor)->armature);
    const pt_status status = pt_document_repair_rig(&editor->document, editor->selection.object, error);
    const bool has_changed = pt_editor_object(editor)->armature != before;
    pt_block_release(before);
    if (status != PT_OK) {
        return status;
    }

    /* The joints may be in another order now, so the selection starts anew. */
    if (has_changed) {
        return pt_editor_activate_object(editor, editor->selection.object, error);
    }
    pt_report(&editor->hooks.notices, "%s",
              pt_editor_object(editor)->armature->map_is_given
                  ? "A rig whose map was given is left as it is; `humanoid find` drops that map"
                  : "No part is loose");
    return PT_OK;
}

pt_status pt_editor_set_bone_map(pt_editor *editor, const pt_bone_map *map, pt_error *error)
{
    if (pt_document_set_bone_map(&editor->document, editor->selection.object, map, error) != PT_OK) {
        return error->status;
    }
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const pt_bone_map result = pt_bone_map_of(armature);
    pt_error reason;
    if (pt_bone_map_check(&result, armature, &reason) == PT_OK) {
        pt_report(&editor->hooks.notices, "It is a humanoid");
    } else {
        pt_report(&editor->hooks.notices, "Still %s", reason.message);
    }
    return PT_OK;
}
