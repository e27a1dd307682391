#include "editor/after_edit.h"

#include "editor/contacts/planted_posing.h"
#include "editor/keying.h"
#include "editor/mirroring.h"
#include "editor/shot/object_keys.h"
#include "eval/dependency_graph.h"
#include "model/validate.h"
#include "ops/clean/stale_positions.h"
#include "ops/retarget/converted_copies.h"
#include "ops/shot/hand_over_refresh.h"
#include "ops/shot/mixes.h"

/* Whether the same object is active as before the edit, with the same armature. */
static bool has_same_rig(const pt_editor *editor, const pt_snapshot *before)
{
    return editor->selection.object == before->object &&
           pt_editor_object(editor)->armature == before->document->objects[before->object].armature;
}

static bool pose_differs(const pt_object *a, const pt_object *b)
{
    return a->edits != b->edits || a->targets != b->targets || a->joints != b->joints;
}

static bool changed_only_the_pose(const pt_editor *editor, const pt_snapshot *before)
{
    const pt_object *old = &before->document->objects[before->object];
    const pt_object *object = pt_editor_object(editor);
    return editor->time == before->time && has_same_rig(editor, before) &&
           editor->document->actions == before->document->actions && object->action == old->action &&
           pose_differs(object, old);
}

/* A drag continues through both additions. */
static pt_status apply_symmetry_and_autokey(pt_editor *editor, const pt_snapshot *before, pt_error *error)
{
    const bool is_dragging = editor->drag.document == editor->document;
    pt_status status = PT_OK;
    if (editor->tools.symmetric) {
        status = pt_editor_apply_symmetry(editor, &before->document->objects[before->object], error);
    }
    const pt_action *action = pt_editor_action(editor);
    if (status == PT_OK && editor->tools.autokey && pt_object_has_edits(pt_editor_object(editor)) &&
        !(action && action->strips)) {
        status = editor->tools.mode == PT_MODE_OBJECT
                     ? pt_editor_store_placement_key(editor, editor->time, error)
                     : pt_editor_store_key(editor, NULL, editor->time, error);
    }
    if (is_dragging) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    return status;
}

/* A drag with auto-key continues. */
static pt_status update_shots(pt_editor *editor, const pt_document *before, pt_error *error)
{
    const bool is_dragging = editor->drag.document == editor->document;
    const bool is_done = pt_editor_check_release_keys(editor, before, error) == PT_OK &&
                         pt_shot_update_mixes(&editor->document, error) == PT_OK &&
                         pt_hand_overs_refresh(&editor->document, before, editor->time, error) == PT_OK;
    if (is_dragging) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    return is_done ? PT_OK : error->status;
}

/* An edit of the rig converts the keys and keeps the motion. A drag with auto-key continues. */
static bool drop_stale_positions(pt_editor *editor, const pt_snapshot *before)
{
    const bool is_dragging = editor->drag.document == editor->document;
    const bool edited_rig = editor->selection.object == before->object && !has_same_rig(editor, before);
    const bool good = edited_rig || pt_document_drop_stale_positions(&editor->document, before->document);
    if (is_dragging) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    return good;
}

/* Edit mode shows the rest position, where a change to the pose or the time would go unseen. */
static void show_pose_if_changed(pt_editor *editor, const pt_snapshot *before)
{
    const pt_object *old = &before->document->objects[before->object];
    const pt_object *object = pt_editor_object(editor);
    if (editor->tools.mode == PT_MODE_EDIT && has_same_rig(editor, before) &&
        (editor->time != before->time || pose_differs(object, old) || object->action != old->action)) {
        editor->tools.mode = PT_MODE_POSE;
    }
}

static bool changed_only_settings(const pt_document *before, const pt_document *after)
{
    return before->objects == after->objects && pt_document_same_but_for_settings(before, after);
}

pt_status pt_editor_finish_edit(pt_editor *editor, const pt_snapshot *before, pt_undo_flags flags,
                                pt_error *error)
{
    show_pose_if_changed(editor, before);
    if (flags.manages_history || changed_only_settings(before->document, editor->document)) {
        return PT_OK;
    }
    if (pt_graph_check(editor->document, error) != PT_OK ||
        pt_editor_fit_contacts_to_keys(editor, before->document, error) != PT_OK ||
        (!pt_document_same_content(before->document, editor->document) &&
         pt_graph_check_other_actions(editor->document, error) != PT_OK)) {
        return error->status;
    }
    if (changed_only_the_pose(editor, before) && apply_symmetry_and_autokey(editor, before, error) != PT_OK) {
        return error->status;
    }
    if (pt_count(editor->document->objects) > 1 && !flags.changes_view_only &&
        !pt_document_claim_actions(&editor->document, editor->selection.object)) {
        return pt_fail_memory(error);
    }
    if (!changed_only_the_pose(editor, before) &&
        !pt_document_same_content(before->document, editor->document) &&
        update_shots(editor, before->document, error) != PT_OK) {
        return error->status;
    }
    if (!drop_stale_positions(editor, before)) {
        return pt_fail_memory(error);
    }
    if (pt_update_converted_copies(&editor->document, before->document, &editor->load.warnings, error) !=
        PT_OK) {
        return error->status;
    }
    return pt_validate_strip_lengths(editor->document, error);
}
