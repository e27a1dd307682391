/* Making and changing keyframes. */
#include "anim/correction.h"
#include "anim/key_edit.h"
#include "base/limits.h"
#include "commands/mask_options.h"
#include "commands/time_arguments.h"
#include "editor/keying.h"
#include "editor/mirroring.h"
#include "humanoid/mirror.h"
#include "humanoid/root_motion.h"

static bool has_key_at(const pt_action *action, float time)
{
    bool found = false;
    for (int i = 0; action && !found && i < pt_count(action->curves); i++) {
        const pt_curve *curve = &action->curves[i];
        const int key = pt_curve_keys_up_to(curve, time + PT_KEY_TOLERANCE) - 1;
        found = key >= 0 && curve->times[key] >= time - PT_KEY_TOLERANCE;
    }
    return found;
}

/* Auto-key has already made the newest key, which is then no reason to stay. */
static bool replaces_key(const pt_editor *editor)
{
    const pt_action *action = pt_editor_action(editor);
    float later = 0;
    return has_key_at(action, editor->time) &&
           (!editor->autokey || pt_action_key_after(action, editor->time, &later));
}

/* Takes along the pose that was just stored, which the editor's skeleton still has. `unkeyed` is the object's
 * pose from before that. */
static pt_status step_on(pt_editor *editor, float time, const pt_channel *unkeyed, pt_error *error)
{
    editor->time = time;
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
    if (!pose) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(pose); bone++) {
        pose[bone].edited[PT_MORPH_WEIGHTS] = unkeyed[bone].edited[PT_MORPH_WEIGHTS];
    }
    return pt_editor_set_unconstrained_pose(editor, &editor->posed.skeletons[editor->object], error);
}

static pt_status key(const pt_call *call)
{
    pt_editor *editor = call->editor;
    float time = editor->time;
    float advance = 0;
    const pt_bone_mask *mask = NULL;
    if ((call->count > 0 && !pt_call_seconds(call, pt_call_text(call, 0), &time)) ||
        !pt_call_seconds(call, pt_call_option(call, "advance", "0"), &advance) ||
        !pt_call_mask(call, &mask)) {
        return call->error->status;
    }

    /* Repeating the command must not overwrite a key that the user did not go to. */
    const float next = pt_minf(time + advance, PT_MAX_SECONDS);
    const bool is_guarded = advance > 0 && call->count == 0 && !mask;
    const bool replaces = is_guarded && replaces_key(editor);
    const bool stays = advance == 0 || replaces || (is_guarded && has_key_at(pt_editor_action(editor), next));
    const pt_channel *unkeyed = pt_block_retain(pt_editor_object(editor)->pose);
    pt_status status = pt_editor_store_key(editor, mask, time, call->error);
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "%s at %.2f s in \"%s\"",
                  replaces ? "Replaced the key" : "Keyed the pose", (double)time,
                  pt_editor_action(editor)->name);
        editor->time = time;
        status = stays ? PT_OK : step_on(editor, next, unkeyed, call->error);
    }
    pt_block_release(unkeyed);
    pt_block_release(mask);
    return status;
}

/* Some keys of the current action, which is writable. */
typedef struct chosen_keys {
    pt_action *action;
    pt_key_selection choice; /* owns its mask */
} chosen_keys;

/* With `must_exist`, finding no key there is an error. On success the caller ends with conclude(). */
static bool choose_keys(const pt_call *call, int argument, bool must_exist, chosen_keys *keys)
{
    *keys = (chosen_keys){.choice.armature = pt_editor_object(call->editor)->armature};
    if (!pt_call_time_range(call, argument, &keys->choice.period) ||
        !pt_call_mask(call, &keys->choice.mask)) {
        return false;
    }
    keys->action = pt_editor_edit_keys(call->editor, call->error);
    if (keys->action && must_exist && pt_keys_count(keys->action->curves, &keys->choice) == 0) {
        pt_error_set(call->error, PT_BAD_INPUT, "there is no key at %s%.2f s",
                     keys->choice.period.last > keys->choice.period.first ? "or after " : "",
                     (double)keys->choice.period.first);
        keys->action = NULL;
    }
    if (!keys->action) {
        pt_block_release(keys->choice.mask);
    }
    return keys->action != NULL;
}

static pt_status conclude(const pt_call *call, const chosen_keys *keys, bool good)
{
    pt_block_release(keys->choice.mask);
    if (good && pt_action_end(keys->action) > PT_MAX_SECONDS) {
        return pt_fail(call->error, PT_BAD_INPUT, "that would take the action past %d seconds",
                       PT_MAX_SECONDS);
    }
    return good ? PT_OK : pt_fail_memory(call->error);
}

static pt_status delete_keys(const pt_call *call)
{
    chosen_keys keys;
    if (!choose_keys(call, 0, true, &keys)) {
        return call->error->status;
    }
    pt_report(&call->editor->hooks.notices, "Deleted keys of %s", keys.action->name);
    return conclude(call, &keys, pt_keys_delete(&keys.action->curves, &keys.choice));
}

/* A key never lands on another that is not moving: that one would be lost. */
static pt_status move_keys(const pt_call *call)
{
    float shift = 0;
    chosen_keys keys;
    if (!pt_call_time_offset(call, pt_call_text(call, 0), &shift) || !choose_keys(call, 1, true, &keys)) {
        return call->error->status;
    }
    keys.choice.period.first = pt_keys_first(keys.action->curves, &keys.choice);
    const pt_time_range from = keys.choice.period;
    const pt_curve *moving = pt_block_retain(keys.action->curves);
    bool good =
        pt_keys_crop(&moving, &keys.choice, false) && pt_keys_delete(&keys.action->curves, &keys.choice);
    keys.choice.period =
        (pt_time_range){from.first + shift, from.first + shift + (good ? pt_curves_end(moving) : 0)};
    const bool blocked = good && (from.first + shift < -PT_KEY_TOLERANCE ||
                                  pt_keys_count(keys.action->curves, &keys.choice) > 0);
    good = good && (blocked || pt_keys_paste(&keys.action->curves, moving, pt_maxf(from.first + shift, 0)));
    pt_block_release(moving);
    if (pt_time_range_contains(from, call->editor->time)) {
        call->editor->time = pt_clampf(call->editor->time + shift, 0, PT_MAX_SECONDS);
    }
    const pt_status status = conclude(call, &keys, good);
    return blocked ? pt_fail(call->error, PT_BAD_INPUT, "another key or the start is in the way") : status;
}

static pt_status copy_keys(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_action *action = pt_editor_action(editor);
    pt_key_selection choice = {.armature = pt_editor_object(editor)->armature};
    if (!action || pt_count(action->curves) == 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "there are no keys to copy");
    }
    if (!pt_call_time_range(call, 0, &choice.period) || !pt_call_mask(call, &choice.mask)) {
        return call->error->status;
    }
    const pt_curve *copy = pt_block_retain(action->curves);
    const bool good = pt_keys_crop(&copy, &choice, true);
    pt_block_release(choice.mask);
    if (!good) {
        pt_block_release(copy);
        return pt_fail_memory(call->error);
    }
    pt_block_release(editor->clipboard);
    pt_block_release(editor->copied_from);
    editor->clipboard = copy;
    editor->copied_from = pt_block_retain(choice.armature);
    pt_report(&editor->hooks.notices, "Copied");
    return PT_OK;
}

/* Keys are absolute, so they mean something else on a bone with another rest. */
static pt_status check_clipboard(const pt_editor *editor, pt_error *error)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    if (pt_count(editor->clipboard) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "nothing has been copied; `key copy` does that");
    }
    for (int i = 0; i < pt_count(editor->clipboard); i++) {
        const char *name = editor->clipboard[i].target;
        const int from = pt_armature_find(editor->copied_from, name);
        const int to = pt_armature_find(armature, name);
        if (from != PT_NO_BONE &&
            (to == PT_NO_BONE ||
             !pt_transform_equal(&editor->copied_from->bones[from].rest, &armature->bones[to].rest))) {
            return pt_fail(error, PT_BAD_INPUT,
                           "\"%s\" had another rest or name where these keys were copied", name);
        }
    }
    return PT_OK;
}

static bool paste_pieces(const chosen_keys *keys, const pt_curve *pieces)
{
    const float time = keys->choice.period.first;
    const pt_curve **curves = &keys->action->curves;
    float before = 0;
    float after = 0;
    const bool has_before = pt_action_key_before(keys->action, time, &before);
    const bool has_after = pt_action_key_after(keys->action, time + pt_curves_end(pieces), &after);
    return (!has_before || pt_keys_subdivide_for(curves, pieces, keys->choice.armature, before)) &&
           (!has_after || pt_keys_subdivide_for(curves, pieces, keys->choice.armature, after)) &&
           pt_keys_paste(curves, pieces, time);
}

static pt_status paste_keys(const pt_call *call)
{
    pt_editor *editor = call->editor;
    chosen_keys keys;
    bool mirrors = false;
    if (!pt_call_switch_option(call, "mirror", &mirrors) || check_clipboard(editor, call->error) != PT_OK ||
        !choose_keys(call, 0, false, &keys)) {
        return call->error->status;
    }
    const pt_curve *pieces = pt_block_retain(editor->clipboard);
    const bool is_motion = pt_curves_end(pieces) > 0;
    const bool good = (!mirrors || pt_editor_mirror_curves(editor, &pieces)) &&
                      (!mirrors || !is_motion ||
                       pt_curves_continue_root_motion(&pieces, keys.action->curves, keys.choice.period.first,
                                                      keys.choice.armature)) &&
                      paste_pieces(&keys, pieces);
    pt_block_release(pieces);
    if (conclude(call, &keys, good) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_discard_unkeyed_edits(editor, call->error);
}

static pt_status retime(const pt_call *call)
{
    float length = 0;
    chosen_keys keys;
    if (!pt_call_seconds(call, pt_call_text(call, 1), &length) || !choose_keys(call, 0, false, &keys)) {
        return call->error->status;
    }
    const pt_time_range period = keys.choice.period;
    if (pt_minf(period.last - period.first, length) < 10 * PT_KEY_TOLERANCE) {
        pt_block_release(keys.choice.mask);
        return pt_fail(call->error, PT_BAD_INPUT,
                       "retime needs FROM:TO and a new length, both longer than nothing");
    }
    return conclude(call, &keys, pt_keys_retime(&keys.action->curves, &keys.choice, period.first + length));
}

static pt_status set_mode(const pt_call *call, int argument, pt_interpolation mode)
{
    chosen_keys keys;
    if (!choose_keys(call, argument, true, &keys)) {
        return call->error->status;
    }
    pt_report(&call->editor->hooks.notices, "On to the next key: %s", pt_interpolation_name(mode));
    return conclude(call, &keys, pt_keys_set_mode(&keys.action->curves, &keys.choice, mode));
}

#define MODE_NAMES "slerp|nlerp|step|ease|smooth"

static const pt_interpolation MODES[] = {PT_LINEAR, PT_NLERP, PT_STEP, PT_EASE, PT_SMOOTH};

static pt_status interpolate(const pt_call *call)
{
    int choice = 0;
    return pt_call_choice(call, pt_call_text(call, 0), MODE_NAMES, &choice) ? set_mode(call, 1, MODES[choice])
                                                                            : call->error->status;
}

static pt_status next_interpolation(const pt_call *call)
{
    const pt_action *action = pt_editor_action(call->editor);
    const pt_interpolation present = action ? pt_action_mode_at(action, call->editor->time) : PT_LINEAR;
    int next = 0;
    for (int i = 0; i < PT_COUNT_OF(MODES); i++) {
        next = MODES[i] == present ? (i + 1) % PT_COUNT_OF(MODES) : next;
    }
    return set_mode(call, 0, MODES[next]);
}

static bool read_correction(const pt_call *call, pt_correction *correction)
{
    const pt_editor *editor = call->editor;
    float ease = 0;
    *correction = (pt_correction){.time = editor->time, .fps = editor->settings.fps};
    if (!pt_call_time_range(call, 0, &correction->full) ||
        !pt_call_seconds(call, pt_call_option(call, "ease", "0.3"), &ease)) {
        return false;
    }
    const float end = pt_maxf(pt_document_end(editor->document), correction->full.last);
    correction->whole = (pt_time_range){pt_maxf(correction->full.first - ease, 0),
                                        pt_minf(correction->full.last + ease, end)};
    if ((double)(correction->whole.last - correction->whole.first) * correction->fps > 20000) {
        return pt_call_fail(call, "a correction can span 20000 frames at most");
    }
    return true;
}

static pt_status correct(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_correction correction;
    if (!pt_pose_has_edits(pt_editor_object(editor)->pose)) {
        return pt_fail(call->error, PT_BAD_INPUT, "there is nothing to correct by: first change the pose");
    }
    if (!read_correction(call, &correction) ||
        pt_editor_store_correction(editor, &correction, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_report(&editor->hooks.notices, "Corrected from %.2f to %.2f s", (double)correction.whole.first,
              (double)correction.whole.last);
    return PT_OK;
}

static pt_status set_autokey(const pt_call *call, bool on)
{
    call->editor->autokey = on;
    pt_report(&call->editor->hooks.notices,
              on ? "Every edit is now keyed at once" : "Edits are no longer keyed by themselves");
    return PT_OK;
}

static pt_status autokey(const pt_call *call)
{
    bool on = false;
    return pt_call_switch(call, pt_call_text(call, 0), &on) ? set_autokey(call, on) : call->error->status;
}

static pt_status toggle_autokey(const pt_call *call)
{
    return set_autokey(call, !call->editor->autokey);
}

const pt_command pt_key_commands[] = {
    {"key", "[SECONDS] [advance=SECONDS] " PT_MASK_USAGE,
     "Store the pose as a keyframe, now or at that time, and go there, or further by advance, keeping the "
     "pose. With no time and no joints, it advances neither from a key that it replaces nor onto another.",
     key},
    {"key delete", "[FROM:TO] " PT_MASK_USAGE, "Delete the keys at this time, at another, or in a range.",
     delete_keys},
    {"key move", "SECONDS [FROM:TO] " PT_MASK_USAGE,
     "Move the keys at this time, or in a range, by so much; a step is a frame.", move_keys},
    {"key copy", "[FROM:TO] " PT_MASK_USAGE, "Copy the action's pose at this time, or its motion in a range.",
     copy_keys},
    {"key paste", "[SECONDS] [mirror=on|off]",
     "Put in what was copied, now or at that time, in place of the keys that it covers. A mirrored step goes "
     "on from the last.",
     paste_keys},
    {"retime", "FROM:TO SECONDS " PT_MASK_USAGE, "Stretch a range to a new length. Later keys move along.",
     retime},
    {"interpolate", MODE_NAMES " [FROM:TO] " PT_MASK_USAGE,
     "Choose how the keys at this time, or in a range, go on to the next.", interpolate},
    {"next interpolation", "", "Give the key at this time the next of slerp, nlerp, step, ease and smooth.",
     next_interpolation},
    {"correct", "[FROM:TO] [ease=SECONDS]",
     "Store the unkeyed edits as an offset: whole now or in a range, and easing in and out over 0.3 s around "
     "it.",
     correct},
    {"autokey", "on|off", "Key the pose after every edit.", autokey},
    {"toggle autokey", "", "Switch autokey on or off.", toggle_autokey},
    {0},
};
