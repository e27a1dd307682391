/* Making and changing keyframes. */
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/time_arguments.h"
#include "editor/key_editing.h"
#include "editor/keying.h"
#include "editor/keys/key_modes.h"

enum { MAX_CORRECTION_FRAMES = 20000 };

static pt_status key(const pt_call *call)
{
    pt_key_request request = {.time = call->editor->time};
    if ((call->count > 0 && pt_call_seconds(call, pt_call_text(call, 0), &request.time) != PT_OK) ||
        pt_call_duration_option(call, "advance", &request.advance) != PT_OK ||
        pt_call_mask(call, &request.mask) != PT_OK) {
        return call->error->status;
    }

    /* Repeating the command must not overwrite a key that the user did not go to. */
    request.avoids_keys = call->count == 0 && !request.mask;
    const pt_status status = pt_editor_key_pose(call->editor, &request, call->error);
    pt_block_release(request.mask);
    return status;
}

/* Reads an optional FROM:TO argument and the mask's options. On success the caller releases the mask. */
static pt_status read_keys(const pt_call *call, int argument, pt_time_range *range, const pt_bone_mask **mask)
{
    if (pt_call_time_range(call, argument, range) != PT_OK) {
        return call->error->status;
    }
    return pt_call_mask(call, mask);
}

static pt_status delete_keys(const pt_call *call)
{
    pt_time_range range;
    const pt_bone_mask *mask = NULL;
    if (read_keys(call, 0, &range, &mask) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_delete_keys(call->editor, range, mask, call->error);
    pt_block_release(mask);
    return status;
}

static pt_status move_keys(const pt_call *call)
{
    float offset = 0;
    pt_time_range range;
    const pt_bone_mask *mask = NULL;
    if (pt_call_time_offset(call, pt_call_text(call, 0), &offset) != PT_OK ||
        read_keys(call, 1, &range, &mask) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_move_keys(call->editor, range, mask, offset, call->error);
    pt_block_release(mask);
    return status;
}

static pt_status copy_keys(const pt_call *call)
{
    pt_time_range range;
    const pt_bone_mask *mask = NULL;
    if (read_keys(call, 0, &range, &mask) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_copy_keys(call->editor, range, mask, call->error);
    pt_block_release(mask);
    return status;
}

static pt_status paste_keys(const pt_call *call)
{
    bool mirrors = false;
    pt_time_range range;
    if (pt_call_switch_option(call, "mirror", &mirrors) != PT_OK ||
        pt_call_time_range(call, 0, &range) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_paste_keys(call->editor, range.first, mirrors, call->error);
}

static pt_status retime(const pt_call *call)
{
    float length = 0;
    pt_time_range range;
    const pt_bone_mask *mask = NULL;
    if (pt_call_duration(call, pt_call_text(call, 1), &length) != PT_OK ||
        read_keys(call, 0, &range, &mask) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_retime_keys(call->editor, range, mask, length, call->error);
    pt_block_release(mask);
    return status;
}

static pt_status set_mode(const pt_call *call, int argument, pt_interpolation mode)
{
    pt_time_range range;
    const pt_bone_mask *mask = NULL;
    if (read_keys(call, argument, &range, &mask) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_set_interpolation(call->editor, range, mask, mode, call->error);
    pt_block_release(mask);
    return status;
}

static pt_status interpolate(const pt_call *call)
{
    int choice = 0;
    if (pt_call_choice_argument(call, 0, PT_KEY_MODE_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    return set_mode(call, 1, PT_KEY_MODES[choice]);
}

static pt_status next_interpolation(const pt_call *call)
{
    const pt_action *action = pt_editor_action(call->editor);
    const pt_interpolation present = action ? pt_action_mode_at(action, call->editor->time) : PT_LINEAR;
    return set_mode(call, 0, PT_KEY_MODES[pt_key_mode_after(present)]);
}

static pt_status read_correction(const pt_call *call, pt_correction *correction)
{
    const pt_editor *editor = call->editor;
    float ease = 0;
    *correction = (pt_correction){.time = editor->time, .fps = editor->document->settings.fps};
    if (pt_call_time_range(call, 0, &correction->full) != PT_OK ||
        pt_call_duration(call, pt_call_option(call, "ease", "0.3"), &ease) != PT_OK) {
        return call->error->status;
    }
    const float end = pt_maxf(pt_document_end(editor->document), correction->full.last);
    correction->whole = (pt_time_range){pt_maxf(correction->full.first - ease, 0),
                                        pt_minf(correction->full.last + ease, end)};
    if ((double)(correction->whole.last - correction->whole.first) * correction->fps >
        MAX_CORRECTION_FRAMES) {
        return pt_call_fail(call, "a correction can span %d frames at most", MAX_CORRECTION_FRAMES);
    }
    return PT_OK;
}

static pt_status correct(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_correction correction;
    if (!pt_object_has_edits(pt_editor_object(editor))) {
        return pt_call_fail(call, "there is nothing to correct by: first change the pose");
    }
    if (read_correction(call, &correction) != PT_OK ||
        pt_editor_store_correction(editor, &correction, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_report(&editor->hooks.notices, "Corrected from %.2f to %.2f s", (double)correction.whole.first,
              (double)correction.whole.last);
    return PT_OK;
}

static pt_status set_autokey(const pt_call *call, bool on)
{
    call->editor->tools.autokey = on;
    pt_report(&call->editor->hooks.notices,
              on ? "Every edit is now keyed at once" : "Edits are no longer keyed by themselves");
    return PT_OK;
}

static pt_status autokey(const pt_call *call)
{
    bool on = false;
    if (pt_call_switch(call, pt_call_text(call, 0), &on) != PT_OK) {
        return call->error->status;
    }
    return set_autokey(call, on);
}

static pt_status toggle_autokey(const pt_call *call)
{
    return set_autokey(call, !call->editor->tools.autokey);
}

const pt_command pt_key_commands[] = {
    {"key", "[SECONDS] [advance=SECONDS] " PT_MASK_USAGE,
     "Store the pose as a keyframe. The playhead goes to that keyframe's time, or past it by advance=, and "
     "the pose is kept. If you give no time and no joints, it does not advance from a replaced key or onto "
     "another key.",
     key},
    {"key delete", "[FROM:TO] " PT_MASK_USAGE,
     "Delete the keys at the current time, at a given time, or in a range.", delete_keys},
    {"key move", "SECONDS [FROM:TO] " PT_MASK_USAGE,
     "Move the keys at the current time, or in a range, by this many seconds. `step` is one frame.",
     move_keys},
    {"key copy", "[FROM:TO] " PT_MASK_USAGE,
     "Copy the action's pose at the current time. With a range, copy the motion in that range.", copy_keys},
    {"key paste", "[SECONDS] [mirror=on|off]",
     "Paste the copied keys. They go at the playhead or the given time, and replace the keys that they "
     "cover. A mirrored range continues from where the body is.",
     paste_keys},
    {"retime", "FROM:TO SECONDS " PT_MASK_USAGE,
     "Stretch a range to a new length in seconds. Later keys move along.", retime},
    {"interpolate", PT_KEY_MODE_NAMES " [FROM:TO] " PT_MASK_USAGE,
     "Set the interpolation from the keys at the current time, or in a range, to the following keys.",
     interpolate},
    {"next interpolation", "",
     "Change the current key's interpolation. The order is slerp, nlerp, step, ease, smooth.",
     next_interpolation},
    {"correct", "[FROM:TO] [ease=SECONDS]",
     "Add the unkeyed edits to the action as an offset. It applies fully at the current time or in a range, "
     "and fades in and out over ease= seconds, 0.3 by default.",
     correct},
    {"autokey", "on|off", "Store a keyframe after every edit.", autokey},
    {"toggle autokey", "", "Switch auto-key on or off.", toggle_autokey},
    {0},
};
