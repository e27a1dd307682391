/* A skeleton for a bare mesh. */
#include "editor/editor.h"
#include "ops/fit/fit_skeleton.h"

static void tell(const pt_call *call, const pt_fit_report *report, bool wanted_fingers)
{
    if (report->rejection) {
        pt_report(&call->editor->load.warnings,
                  "the skeleton is only scaled to the box of \"%s\", which seems no humanoid: %s",
                  pt_editor_object(call->editor)->name, report->rejection);
        return;
    }
    pt_buffer line = {0};
    pt_buffer_printf(&line, "Fitted %d joints",
                     pt_armature_joint_count(pt_editor_object(call->editor)->armature));
    if (wanted_fingers && !report->has_fingers) {
        pt_buffer_append_text(&line, ", with no fingers, as five do not stand apart");
    }
    if (report->quarter_turns) {
        pt_buffer_append_text(&line, "; turned the mesh to face +Z");
    }
    if (report->rerig.lost_curves || report->rerig.lost_constraints) {
        pt_buffer_printf(&line, "; the old ones took %d curves and %d constraints along",
                         report->rerig.lost_curves, report->rerig.lost_constraints);
    }
    pt_report(&call->editor->hooks.notices, "%s; `autoweight` comes next", pt_buffer_text(&line));
    pt_buffer_release(&line);
}

static pt_status fit(const pt_call *call)
{
    pt_editor *editor = call->editor;
    bool fingers = true;
    bool replace = false;
    if (!pt_call_switch_option(call, "fingers", &fingers) ||
        !pt_call_switch_option(call, "replace", &replace)) {
        return call->error->status;
    }
    if (!replace && pt_armature_joint_count(pt_editor_object(editor)->armature) > 0) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "\"%s\" has joints already; `fit replace=on` deletes them and their keys",
                       pt_editor_object(editor)->name);
    }
    const pt_document *mannequin = NULL;
    pt_fit_report report = {0};
    pt_status status = pt_load(PT_MANNEQUIN, &(pt_load_options){0}, &mannequin, call->error);
    if (status == PT_OK) {
        status = pt_document_fit_skeleton(&editor->document, editor->object, mannequin->objects[0].armature,
                                          fingers, &report, call->error);
    }
    pt_block_release(mannequin);
    if (status == PT_OK) {
        status = pt_editor_reset_for_object(editor, call->error);
    }
    if (status == PT_OK) {
        tell(call, &report, fingers);
    }
    pt_buffer_release(&report.rerig.names);
    return status;
}

const pt_command pt_fit_commands[] = {
    {"fit", "[fingers=on|off] [replace=on|off]",
     "Fit the mannequin's skeleton inside a bare humanoid mesh in a T- or A-pose.", fit},
    {0},
};
