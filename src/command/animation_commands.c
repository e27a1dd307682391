/* Actions, time and keyframes. */
#include "base/limits.h"
#include "command/editor.h"

static bool read_seconds(const pt_call *call, const char *text, float *seconds)
{
    double number = 0;
    if (!pt_call_number(call, text, &number)) {
        return false;
    }
    if (number < 0 || number > PT_MAX_SECONDS) {
        pt_error_set(call->error, PT_BAD_INPUT, "%s is not a time from 0 to %d seconds", text,
                     PT_MAX_SECONDS);
        return false;
    }
    *seconds = (float)number;
    return true;
}

static pt_status move_to(const pt_call *call, float time)
{
    call->editor->time = time;
    return pt_editor_drop_edits_aloud(call->editor, call->error);
}

static pt_status make_current(const pt_call *call, int action)
{
    return pt_document_set_action(&call->editor->document, PT_CHARACTER, action, call->error);
}

static pt_status switch_to(const pt_call *call, int action)
{
    const pt_status status = make_current(call, action);
    return status == PT_OK ? move_to(call, 0) : status;
}

static pt_status choose_action(const pt_call *call)
{
    int action = PT_NO_ACTION;
    const pt_status status =
        pt_document_find_action(call->editor->document, pt_call_text(call, 0), &action, call->error);
    return status == PT_OK && pt_document_play(&call->editor->document, action, call->error) == PT_OK
               ? move_to(call, 0)
               : call->error->status;
}

static pt_status start_action(const pt_call *call, const char *name)
{
    if (!pt_document_append_action(&call->editor->document, name)) {
        return pt_fail_memory(call->error);
    }
    return make_current(call, pt_count(call->editor->document->actions) - 1);
}

/* The character keeps its pose, as unkeyed edits, so that the first key can start from what is seen. */
static pt_status new_action(const pt_call *call)
{
    const char *name = pt_call_text(call, 0);
    if (!*name || pt_document_action_named(call->editor->document, name) != PT_NO_ACTION) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       *name ? "there is already an action called \"%s\"" : "an action needs a name%s", name);
    }
    const pt_skeleton *seen = pt_editor_skeleton(call->editor, call->error);
    if (!seen || start_action(call, name) != PT_OK) {
        return call->error->status;
    }
    call->editor->time = 0;
    return pt_editor_take_pose(call->editor, seen, call->error);
}

/* The rest pose comes between the last action and the first. */
static pt_status cycle_actions(const pt_call *call, int direction)
{
    const int places = pt_count(call->editor->document->actions) + 1;
    if (places == 1) {
        return pt_fail(call->error, PT_BAD_INPUT, "there are no actions yet; `key` starts one");
    }
    return switch_to(call, (pt_editor_object(call->editor)->action + 1 + direction + places) % places - 1);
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
    return read_seconds(call, pt_call_text(call, 0), &time) ? move_to(call, time) : call->error->status;
}

static pt_status go_to_key(const pt_call *call, bool later)
{
    const pt_action *action = pt_document_action_of(call->editor->document, PT_CHARACTER);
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

static pt_status store_key(const pt_call *call, const pt_skeleton *skeleton, float time)
{
    pt_editor *editor = call->editor;
    if (pt_editor_object(editor)->action == PT_NO_ACTION && start_action(call, "Action") != PT_OK) {
        return call->error->status;
    }
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    if (!action) {
        return pt_fail_memory(call->error);
    }
    pt_report(&editor->hooks.notices, "Keyed the pose at %.2f s in \"%s\"", (double)time, action->name);
    const pt_status status = pt_action_key_skeleton(action, skeleton, NULL, time, call->error);
    return status == PT_OK ? pt_editor_drop_edits(editor, call->error) : status;
}

static pt_status key(const pt_call *call)
{
    pt_editor *editor = call->editor;
    float time = editor->time;
    float advance = 0;
    if ((call->count > 0 && !read_seconds(call, pt_call_text(call, 0), &time)) ||
        !read_seconds(call, pt_call_option(call, "advance", "0"), &advance)) {
        return call->error->status;
    }
    const pt_skeleton *seen = pt_editor_skeleton(editor, call->error);
    if (!seen || store_key(call, seen, time) != PT_OK) {
        return call->error->status;
    }
    editor->time = pt_minf(time + advance, PT_MAX_SECONDS);
    return advance > 0 ? pt_editor_take_pose(editor, seen, call->error) : PT_OK;
}

const pt_command pt_animation_commands[] = {
    {"action", "ACTION", "Make an action current, by name or by index from 0, and go to its start.",
     choose_action},
    {"action new", "NAME", "Start an empty action. The character keeps its pose.", new_action},
    {"next action", "", "Go to the next action; after the last comes the rest pose.", next_action},
    {"previous action", "", "Go to the previous action.", previous_action},
    {"time", "SECONDS", "Move in the current action. Moving drops unkeyed edits; undo brings them back.",
     set_time},
    {"next key", "", "Move to the next keyframe.", next_key},
    {"previous key", "", "Move to the previous keyframe.", previous_key},
    {"next frame", "", "Move one frame on.", next_frame},
    {"previous frame", "", "Move one frame back.", previous_frame},
    {"key", "[SECONDS] [advance=SECONDS]",
     "Store the pose as a keyframe, now or at that time, and go there, or further by advance, keeping the "
     "pose.",
     key},
    {0},
};
