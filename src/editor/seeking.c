#include "editor/seeking.h"

#include "base/limits.h"
#include "editor/actions.h"
#include "editor/unkeyed_edits.h"
#include "eval/assign_actions.h"
#include "humanoid/bone_map.h"
#include "model/shot_parts.h"
#include "ops/retarget/converted_copies.h"

pt_status pt_editor_seek(pt_editor *editor, float time, pt_error *error)
{
    editor->time = time;
    return pt_editor_discard_unkeyed_edits(editor, error);
}

pt_status pt_editor_seek_key(pt_editor *editor, int direction, pt_error *error)
{
    const pt_action *action = pt_editor_action(editor);
    const bool later = direction > 0;
    float time = editor->time;
    if (!action || !(later ? pt_action_key_after : pt_action_key_before)(action, time, &time) || time < 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is no %s key", later ? "later" : "earlier");
    }
    return pt_editor_seek(editor, time, error);
}

pt_status pt_editor_seek_frame(pt_editor *editor, int direction, pt_error *error)
{
    const float time =
        pt_action_step_frame(pt_editor_action(editor), pt_editor_frame_grid(editor), editor->time, direction);
    if (time < 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is no earlier frame");
    }
    return pt_editor_seek(editor, pt_minf(time, PT_MAX_SECONDS), error);
}

static void report_other_player(const pt_editor *editor, int action)
{
    const pt_document *document = editor->document;
    const pt_object *active = pt_editor_object(editor);
    const pt_object *owner = &document->objects[pt_document_owner_of(document, &document->actions[action])];
    pt_report(&editor->hooks.notices, "Another object plays it; edits are still those of %s", active->name);
    if (pt_armature_is_humanoid(owner->armature) && pt_armature_is_humanoid(active->armature)) {
        pt_report(&editor->load.warnings, "%s plays that; `retarget FILE ACTION` would bring it to %s",
                  owner->name, active->name);
    }
}

pt_status pt_editor_play_action(pt_editor *editor, int action, pt_error *error)
{
    const bool had_none = !pt_editor_action(editor);
    if (pt_retarget_action_to_object(&editor->document, editor->selection.object, &action,
                                     &editor->load.warnings, error) != PT_OK ||
        pt_document_play(&editor->document, editor->selection.object, action, error) != PT_OK) {
        return error->status;
    }
    if (pt_shot_lead(editor->document, pt_editor_object(editor)->action) !=
        pt_shot_lead(editor->document, action)) {
        report_other_player(editor, action);
    }
    if (pt_editor_seek(editor, 0, error) != PT_OK) {
        return error->status;
    }
    if (had_none && pt_editor_action(editor) && !pt_editor_take_keyed_props(editor)) {
        return pt_fail_memory(error);
    }
    return had_none ? pt_editor_assign_pending_to_action(editor, error) : PT_OK;
}

static bool fits_active_object(const pt_editor *editor, int index)
{
    const pt_document *document = editor->document;
    const pt_action *action = &document->actions[index];
    if (action->shot || pt_shot_part_of(document, index, editor->selection.object) != PT_NO_ACTION) {
        return action->shot && pt_document_owner_of(document, action) == editor->selection.object;
    }
    if (pt_count(action->curves) == 0) {
        return true;
    }
    if (pt_action_bound_curves(document->actions, action, pt_editor_object(editor)->armature) > 0) {
        return pt_action_fits(document, action, editor->selection.object);
    }
    return pt_action_needs_no_bones(document->actions, action) &&
           pt_document_action_is_for(document, index, editor->selection.object);
}

pt_status pt_editor_cycle_action(pt_editor *editor, int direction, pt_error *error)
{
    const int choices = pt_count(editor->document->actions) + 1;
    if (choices == 1) {
        return pt_fail(error, PT_BAD_INPUT, "there are no actions yet; `key` starts one");
    }
    int action = pt_editor_object(editor)->action;
    do {
        action = (action + 1 + direction + choices) % choices - 1;
    } while (action != PT_NO_ACTION && !fits_active_object(editor, action));
    if (pt_document_switch_action(&editor->document, editor->selection.object, action, error) != PT_OK ||
        pt_editor_seek(editor, 0, error) != PT_OK) {
        return error->status;
    }
    if (action == PT_NO_ACTION) {
        pt_report(&editor->hooks.notices, "The rest pose, with no action; the actions are all still there");
    }
    return PT_OK;
}
