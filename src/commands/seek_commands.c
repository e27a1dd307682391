/* Moving among actions and in time. */
#include "base/limits.h"
#include "commands/time_arguments.h"
#include "eval/assign_actions.h"
#include "humanoid/bone_map.h"
#include "ops/retarget/between_objects.h"

static pt_status move_to(const pt_call *call, float time)
{
    call->editor->time = time;
    return pt_editor_discard_unkeyed_edits(call->editor, call->error);
}

static pt_status switch_to(const pt_call *call, int action)
{
    const pt_status status =
        pt_document_set_action(&call->editor->document, call->editor->object, action, call->error);
    return status == PT_OK ? move_to(call, 0) : status;
}

static pt_status choose_action(const pt_call *call)
{
    int action = PT_NO_ACTION;
    pt_editor *editor = call->editor;
    const bool had_none = !pt_editor_action(editor);
    if (pt_document_find_action(editor->document, pt_call_text(call, 0), &action, call->error) != PT_OK ||
        pt_retarget_action_to_object(&editor->document, editor->object, &action, call->error) != PT_OK ||
        pt_document_play(&editor->document, editor->object, action, call->error) != PT_OK) {
        return call->error->status;
    }
    if (pt_editor_object(editor)->action != action) {
        pt_report(&editor->hooks.notices, "Another object plays it; edits are still those of %s",
                  pt_editor_object(editor)->name);
        const pt_document *document = editor->document;
        const pt_object *owner =
            &document->objects[pt_document_owner_of(document, &document->actions[action])];
        if (pt_armature_is_humanoid(owner->armature) &&
            pt_armature_is_humanoid(pt_editor_object(editor)->armature)) {
            pt_report(&editor->load.warnings, "%s plays that; `retarget FILE ACTION` would bring it to %s",
                      owner->name, pt_editor_object(editor)->name);
        }
    }
    if (move_to(call, 0) != PT_OK) {
        return call->error->status;
    }
    return had_none ? pt_editor_assign_pending_to_action(editor, call->error) : PT_OK;
}

/* The rest pose comes between the last action and the first. Those of other objects are passed over. */
static pt_status cycle_actions(const pt_call *call, int direction)
{
    const int places = pt_count(call->editor->document->actions) + 1;
    if (places == 1) {
        return pt_fail(call->error, PT_BAD_INPUT, "there are no actions yet; `key` starts one");
    }
    const pt_object *character = pt_editor_object(call->editor);
    int action = character->action;
    bool fits = false;
    while (!fits) {
        action = (action + 1 + direction + places) % places - 1;
        const pt_action *next = action == PT_NO_ACTION ? NULL : &call->editor->document->actions[action];
        fits = !next || pt_count(next->curves) == 0 ||
               (pt_action_bound_curves(next, character->armature) > 0 &&
                pt_action_fits(call->editor->document, next, call->editor->object));
    }
    const pt_status status = switch_to(call, action);
    if (status == PT_OK && action == PT_NO_ACTION) {
        pt_report(&call->editor->hooks.notices,
                  "The rest pose, with no action; the actions are all still there");
    }
    return status;
}

static pt_status next_action(const pt_call *call)
{
    return cycle_actions(call, 1);
}

static pt_status previous_action(const pt_call *call)
{
    return cycle_actions(call, -1);
}

static pt_status set_time(const pt_call *call)
{
    float time = 0;
    return pt_call_seconds(call, pt_call_text(call, 0), &time) ? move_to(call, time) : call->error->status;
}

static pt_status go_to_key(const pt_call *call, bool later)
{
    const pt_action *action = pt_editor_action(call->editor);
    float time = call->editor->time;
    if (!action || !(later ? pt_action_key_after : pt_action_key_before)(action, time, &time) || time < 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "there is no %s key", later ? "later" : "earlier");
    }
    return move_to(call, time);
}

static pt_status next_key(const pt_call *call)
{
    return go_to_key(call, true);
}

static pt_status previous_key(const pt_call *call)
{
    return go_to_key(call, false);
}

static pt_status step_frames(const pt_call *call, int frames)
{
    const double fps = call->editor->settings.fps;
    const double frame = floor((double)call->editor->time * fps + 0.5) + frames;
    if (frame < 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "there is no earlier frame");
    }
    return move_to(call, pt_clampf((float)(frame / fps), 0, PT_MAX_SECONDS));
}

static pt_status next_frame(const pt_call *call)
{
    return step_frames(call, 1);
}

static pt_status previous_frame(const pt_call *call)
{
    return step_frames(call, -1);
}

const pt_command pt_seek_commands[] = {
    {"action", "ACTION", "Make an action current, by name or by index from 0, and go to its start.",
     choose_action},
    {"next action", "", "Go to the next action; after the last comes the rest pose.", next_action},
    {"previous action", "", "Go to the previous action.", previous_action},
    {"time", "SECONDS", "Move in the current action. Moving drops unkeyed edits; undo brings them back.",
     set_time},
    {"next key", "", "Move to the next keyframe.", next_key},
    {"previous key", "", "Move to the previous keyframe.", previous_key},
    {"next frame", "", "Move one frame on.", next_frame},
    {"previous frame", "", "Move one frame back.", previous_frame},
    {0},
};
