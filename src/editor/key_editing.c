#include "editor/key_editing.h"

#include "anim/contact_edit.h"
#include "anim/frame_rate.h"
#include "base/limits.h"
#include "editor/actions.h"
#include "editor/contacts/contact_clipboard.h"
#include "editor/keys/play_range.h"
#include "editor/mirroring.h"
#include "editor/unkeyed_edits.h"
#include "humanoid/root_motion.h"

#include "editor/shot/shot_clipboard.h"
#include "ops/shot/membership.h"

static pt_key_selection choose_keys(const pt_editor *editor, pt_time_range range, const pt_bone_mask *mask)
{
    return (pt_key_selection){range, mask, pt_editor_object(editor)->armature};
}

static pt_status fail_no_keys(pt_time_range range, pt_error *error)
{
    return pt_fail(error, PT_BAD_INPUT, "there is no key at %s%.2f s",
                   range.last > range.first ? "or after " : "", (double)range.first);
}

/* pt_editor_edit_keys, which also fails if the action has none of the chosen keys. */
static pt_status edit_existing_keys(pt_editor *editor, const pt_key_selection *keys, pt_action **action,
                                    pt_error *error)
{
    const pt_status status = pt_editor_edit_keys(editor, action, error);
    if (status == PT_OK && pt_keys_count((*action)->curves, keys) == 0) {
        return fail_no_keys(keys->range, error);
    }
    return status;
}

static pt_status check_length(const pt_action *action, pt_error *error)
{
    if (pt_curves_end(action->curves) > PT_MAX_SECONDS) {
        return pt_fail(error, PT_BAD_INPUT, "that would take the action past %d seconds", PT_MAX_SECONDS);
    }
    return PT_OK;
}

/* The active object's action. A prop that has none stands for the shot around it. */
static int action_on_clock(const pt_editor *editor)
{
    const pt_object *object = pt_editor_object(editor);
    return object->action == PT_NO_ACTION && pt_object_is_prop(object)
               ? pt_shot_around(editor->document, editor->selection.object)
               : object->action;
}

/* Steps through the actions that an edit in time changes: the whole shot, unless joints are chosen. Start
 * with PT_NO_ACTION as `previous`; PT_NO_ACTION follows the last. */
static int next_on_clock(const pt_editor *editor, const pt_bone_mask *mask, int previous)
{
    const int own = pt_editor_object(editor)->action;
    if (mask) {
        return previous == PT_NO_ACTION ? own : PT_NO_ACTION;
    }
    return pt_shot_next_action(editor->document, action_on_clock(editor), previous);
}

/* The document's actions, made writable. Fails as pt_editor_edit_keys does. */
static pt_status edit_shot(pt_editor *editor, pt_action **actions, pt_error *error)
{
    const int action = action_on_clock(editor);
    const int player = action == pt_editor_object(editor)->action
                           ? PT_NO_OBJECT
                           : pt_document_player_of(editor->document, action);
    const int object = player == PT_NO_OBJECT ? editor->selection.object : player;
    pt_action *own = NULL;
    const pt_status status = pt_editor_edit_keys_of(editor, object, &own, error);
    *actions = status == PT_OK ? own - action : NULL;
    return status;
}

static pt_status check_range(const pt_editor *editor, pt_time_range range, pt_error *error)
{
    const float end = pt_document_end(editor->document);
    if (end > 0 && range.first > end + PT_KEY_TOLERANCE) {
        return pt_fail(error, PT_BAD_INPUT, "the range starts at %.2f s, after the action's end at %.2f s",
                       (double)range.first, (double)end);
    }
    return PT_OK;
}

pt_status pt_editor_delete_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                                pt_error *error)
{
    const pt_key_selection keys = choose_keys(editor, range, mask);
    pt_action *action = NULL;
    if (edit_existing_keys(editor, &keys, &action, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Deleted keys of %s", action->name);
    return pt_keys_bridge_turns(&action->curves, &keys) && pt_keys_delete(&action->curves, &keys)
               ? PT_OK
               : pt_fail_memory(error);
}

/* Inserts cropped curves at a time, unless the time is negative or the action has masked keys in the way. */
static pt_status insert_moved_keys(pt_action *action, pt_key_selection keys, const pt_curve *moved,
                                   float time, pt_error *error)
{
    keys.range = (pt_time_range){time, time + pt_curves_end(moved)};
    if (time < -PT_KEY_TOLERANCE || pt_keys_count(action->curves, &keys) > 0) {
        return pt_fail(error, PT_BAD_INPUT, "another key or the start is in the way");
    }
    if (!pt_keys_paste(&action->curves, moved, pt_maxf(time, 0))) {
        return pt_fail_memory(error);
    }
    return check_length(action, error);
}

/* The action must have some of the keys. */
static pt_status move_keys_of(pt_action *action, pt_key_selection keys, float offset, pt_error *error)
{
    if (!pt_contacts_move(&action->contacts, &keys, 1, offset)) {
        return pt_fail_memory(error);
    }
    keys.range.first = pt_keys_first(action->curves, &keys);
    const pt_curve *moved = pt_block_retain(action->curves);
    const pt_status status = pt_keys_crop(&moved, &keys, false) && pt_keys_delete(&action->curves, &keys)
                                 ? insert_moved_keys(action, keys, moved, keys.range.first + offset, error)
                                 : pt_fail_memory(error);
    pt_block_release(moved);
    return status;
}

pt_status pt_editor_move_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask, float offset,
                              pt_error *error)
{
    const pt_key_selection keys = choose_keys(editor, range, mask);
    pt_action *actions = NULL;
    if (edit_shot(editor, &actions, error) != PT_OK) {
        return error->status;
    }
    float first = INFINITY;
    for (int i = next_on_clock(editor, mask, PT_NO_ACTION); i != PT_NO_ACTION;
         i = next_on_clock(editor, mask, i)) {
        if (pt_keys_count(actions[i].curves, &keys) == 0) {
            continue;
        }
        first = pt_minf(first, pt_keys_first(actions[i].curves, &keys));
        if (move_keys_of(&actions[i], keys, offset, error) != PT_OK) {
            return i == pt_editor_object(editor)->action ? error->status : pt_fail_in(error, actions[i].name);
        }
    }
    if (pt_time_range_contains((pt_time_range){first, range.last}, editor->time)) {
        editor->time = pt_clampf(editor->time + offset, 0, PT_MAX_SECONDS);
    }
    return first < INFINITY ? PT_OK : fail_no_keys(range, error);
}

pt_status pt_editor_retime_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                                float length, pt_error *error)
{
    const pt_key_selection keys = choose_keys(editor, range, mask);
    pt_action *actions = NULL;
    if (edit_shot(editor, &actions, error) != PT_OK || check_range(editor, range, error) != PT_OK) {
        return error->status;
    }
    if (pt_minf(range.last - range.first, length) < 10 * PT_KEY_TOLERANCE) {
        return pt_fail(error, PT_BAD_INPUT,
                       "retime needs FROM:TO and a new length, both longer than nothing");
    }
    if (!mask) {
        pt_editor_retime_play_range(editor, range, range.first + length);
    }
    pt_status status = PT_OK;
    for (int i = next_on_clock(editor, mask, PT_NO_ACTION); status == PT_OK && i != PT_NO_ACTION;
         i = next_on_clock(editor, mask, i)) {
        status = pt_action_retime(&actions[i], &keys, range.first + length) ? check_length(&actions[i], error)
                                                                            : pt_fail_memory(error);
    }
    return status;
}

pt_status pt_editor_set_interpolation(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                                      pt_interpolation mode, pt_error *error)
{
    const pt_key_selection keys = choose_keys(editor, range, mask);
    pt_action *action = NULL;
    if (edit_existing_keys(editor, &keys, &action, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "On to the next key: %s", pt_interpolation_name(mode));
    return pt_keys_set_mode(&action->curves, &keys, mode) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_copy_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                              pt_error *error)
{
    const pt_key_selection keys = choose_keys(editor, range, mask);
    const pt_action *action = pt_editor_action(editor);
    if (!action || pt_count(action->curves) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "there are no keys to copy");
    }
    if (pt_key_clipboard_copy(&editor->clipboard, action->curves, &keys, error) != PT_OK ||
        pt_editor_copy_contacts(editor, &keys, error) != PT_OK ||
        pt_editor_copy_rest_of_shot(editor, &keys, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Copied");
    return PT_OK;
}

/* The pose at the neighbouring keys stays as it is, unless they are the frames of a capture. False if memory
 * runs out. */
static bool paste_between_keys(pt_action *action, const pt_armature *armature, const pt_curve *pasted,
                               float time)
{
    if (pt_curves_end(pasted) == 0 && pt_action_is_dense_at(action, time)) {
        return pt_keys_paste(&action->curves, pasted, time);
    }
    float before = 0;
    float after = 0;
    const bool has_before = pt_action_key_before(action, time, &before);
    const bool has_after = pt_action_key_after(action, time + pt_curves_end(pasted), &after);
    return (!has_before || pt_keys_subdivide_for(&action->curves, pasted, armature, before)) &&
           (!has_after || pt_keys_subdivide_for(&action->curves, pasted, armature, after)) &&
           pt_keys_paste(&action->curves, pasted, time);
}

static pt_status paste_curves(pt_editor *editor, const pt_curve **pasted, float time, bool mirrors,
                              pt_error *error)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const bool is_motion = pt_curves_end(*pasted) > 0;
    if (mirrors && (!pt_editor_mirror_curves(editor, pasted) ||
                    (is_motion && !pt_curves_continue_root_motion(pasted, pt_editor_action(editor)->curves,
                                                                  time, armature)))) {
        return pt_fail_memory(error);
    }
    pt_action *action = NULL;
    if (pt_editor_paste_contacts(editor, *pasted, time, mirrors, error) != PT_OK ||
        pt_editor_paste_rest_of_shot(editor, time, mirrors, error) != PT_OK ||
        pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    return paste_between_keys(action, armature, *pasted, time) ? check_length(action, error)
                                                               : pt_fail_memory(error);
}

pt_status pt_editor_paste_keys(pt_editor *editor, float time, bool mirrors, pt_error *error)
{
    pt_action *action = NULL;
    if (pt_key_clipboard_check(&editor->clipboard, pt_editor_object(editor)->armature, error) != PT_OK ||
        pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    const pt_curve *pasted = pt_block_retain(editor->clipboard.curves);
    const pt_status status = paste_curves(editor, &pasted, time, mirrors, error);
    pt_block_release(pasted);
    return status == PT_OK ? pt_editor_discard_unkeyed_edits(editor, error) : status;
}

pt_status pt_editor_trim_action(pt_editor *editor, pt_time_range range, pt_error *error)
{
    pt_action *actions = NULL;
    if (check_range(editor, range, error) != PT_OK ||
        pt_editor_split_shot_contacts(editor, range, error) != PT_OK ||
        edit_shot(editor, &actions, error) != PT_OK) {
        return error->status;
    }
    editor->time = pt_clampf(editor->time, range.first, range.last) - range.first;
    pt_editor_trim_play_range(editor, range);
    bool good = true;
    for (int i = next_on_clock(editor, NULL, PT_NO_ACTION); good && i != PT_NO_ACTION;
         i = next_on_clock(editor, NULL, i)) {
        good = pt_action_trim(&actions[i], range);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_mirror_action(pt_editor *editor, pt_error *error)
{
    pt_action *action = NULL;
    if (pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    if (!pt_editor_mirror_curves(editor, &action->curves) ||
        !pt_editor_mirror_contacts(editor, &action->contacts)) {
        return pt_fail_memory(error);
    }
    return pt_editor_discard_unkeyed_edits(editor, error);
}
