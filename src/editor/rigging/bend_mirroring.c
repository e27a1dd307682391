#include "editor/rigging/bend_mirroring.h"

#include "editor/unkeyed_edits.h"
#include "eval/animate.h"
#include "model/property_access.h"
#include "rig/bbone.h"

/* `animated` holds the bends of the current time, before any has been mirrored. */
static pt_status copy_to_twin(pt_editor *editor, const pt_mirror *mirror, const pt_document *animated,
                              pt_property_handle handle, pt_error *error)
{
    float value[PT_BEND_WIDTH];
    pt_property_get(animated, handle, value);
    pt_mirror_bend(mirror, handle.bone, handle.property, value);
    const bool is_mirrored = mirror->conversions[handle.bone].needed;
    handle.bone = mirror->sides.twins[handle.bone];
    if (!is_mirrored || pt_bbone_joint_count(&mirror->armature->bones[handle.bone]) == 0 ||
        pt_property_has_value(animated, handle, value)) {
        return PT_OK;
    }
    return pt_editor_edit_property(editor, pt_property_path_of(animated, handle), PT_BEND_WIDTH, value,
                                   error);
}

pt_status pt_editor_mirror_bends(pt_editor *editor, const pt_mirror *mirror, const bool *sources,
                                 pt_error *error)
{
    const pt_document *animated = pt_document_at_time(editor->document, editor->time);
    pt_status status = animated ? PT_OK : pt_fail_memory(error);
    for (int bone = 0; bone < pt_count(mirror->armature->bones); bone++) {
        for (pt_property property = PT_BEND_EASE;
             status == PT_OK && sources[bone] && property <= PT_BEND_CURVE_OUT; property++) {
            const pt_property_handle handle = {property, editor->selection.object, bone,
                                               .width = PT_BEND_WIDTH};
            status = copy_to_twin(editor, mirror, animated, handle, error);
        }
    }
    pt_block_release(animated);
    return status;
}

static bool is_new_bend(const pt_curve *edit, const pt_object *before)
{
    if (!pt_property_is_bend(edit->path.property)) {
        return false;
    }
    const pt_curve *old = pt_curves_find(before->edits, edit->path);
    return !old || !pt_schema_blocks_equal(&pt_floats_schema, old->values, edit->values, PT_IGNORE_VIEWS);
}

pt_status pt_editor_mirror_new_bends(pt_editor *editor, const pt_mirror *mirror, const pt_object *before,
                                     pt_error *error)
{
    if (pt_bbone_joint_total(mirror->armature) == 0) {
        return PT_OK;
    }
    const pt_document *animated = pt_document_at_time(editor->document, editor->time);
    if (!animated) {
        return pt_fail_memory(error);
    }
    const pt_curve *edits = animated->objects[editor->selection.object].edits;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(edits); i++) {
        pt_property_handle handle;
        if (!is_new_bend(&edits[i], before) ||
            !pt_property_resolve(animated, editor->selection.object, edits[i].path, &handle)) {
            continue;
        }
        const char *twin = mirror->armature->bones[mirror->sides.twins[handle.bone]].name;
        const pt_curve *twins_edit = pt_curves_find(edits, pt_bone_path(twin, handle.property));
        if (!twins_edit || !is_new_bend(twins_edit, before)) {
            status = copy_to_twin(editor, mirror, animated, handle, error);
        }
    }
    pt_block_release(animated);
    return status;
}
