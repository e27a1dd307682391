#include "editor/key_editing.h"

#include "base/limits.h"
#include "editor/actions.h"
#include "editor/mirroring.h"
#include "editor/unkeyed_edits.h"
#include "humanoid/root_motion.h"

static pt_key_selection choose_keys(const pt_editor *editor, pt_time_range range, const pt_bone_mask *mask)
{
    return (pt_key_selection){range, mask, pt_editor_object(editor)->armature};
}

/* pt_editor_edit_keys, which also fails if the action has none of the chosen keys. */
static pt_status edit_existing_keys(pt_editor *editor, const pt_key_selection *keys, pt_action **action,
                                    pt_error *error)
{
    const pt_status status = pt_editor_edit_keys(editor, action, error);
    if (status == PT_OK && pt_keys_count((*action)->curves, keys) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is no key at %s%.2f s",
                       keys->range.last > keys->range.first ? "or after " : "", (double)keys->range.first);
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

pt_status pt_editor_delete_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                                pt_error *error)
{
    const pt_key_selection keys = choose_keys(editor, range, mask);
    pt_action *action = NULL;
    if (edit_existing_keys(editor, &keys, &action, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Deleted keys of %s", action->name);
    return pt_keys_delete(&action->curves, &keys) ? PT_OK : pt_fail_memory(error);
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

pt_status pt_editor_move_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask, float offset,
                              pt_error *error)
{
    pt_key_selection keys = choose_keys(editor, range, mask);
    pt_action *action = NULL;
    if (edit_existing_keys(editor, &keys, &action, error) != PT_OK) {
        return error->status;
    }
    keys.range.first = pt_keys_first(action->curves, &keys);
    if (pt_time_range_contains(keys.range, editor->time)) {
        editor->time = pt_clampf(editor->time + offset, 0, PT_MAX_SECONDS);
    }
    const pt_curve *moved = pt_block_retain(action->curves);
    const pt_status status = pt_keys_crop(&moved, &keys, false) && pt_keys_delete(&action->curves, &keys)
                                 ? insert_moved_keys(action, keys, moved, keys.range.first + offset, error)
                                 : pt_fail_memory(error);
    pt_block_release(moved);
    return status;
}

pt_status pt_editor_retime_keys(pt_editor *editor, pt_time_range range, const pt_bone_mask *mask,
                                float length, pt_error *error)
{
    const pt_key_selection keys = choose_keys(editor, range, mask);
    pt_action *action = NULL;
    if (pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    if (pt_minf(range.last - range.first, length) < 10 * PT_KEY_TOLERANCE) {
        return pt_fail(error, PT_BAD_INPUT,
                       "retime needs FROM:TO and a new length, both longer than nothing");
    }
    if (!pt_action_retime(action, &keys, range.first + length)) {
        return pt_fail_memory(error);
    }
    return check_length(action, error);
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
    if (pt_key_clipboard_copy(&editor->clipboard, action->curves, &keys, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Copied");
    return PT_OK;
}

/* The pose at the neighbouring keys stays as it is. False if memory runs out. */
static bool paste_between_keys(pt_action *action, const pt_armature *armature, const pt_curve *pasted,
                               float time)
{
    float before = 0;
    float after = 0;
    const bool has_before = pt_action_key_before(action, time, &before);
    const bool has_after = pt_action_key_after(action, time + pt_curves_end(pasted), &after);
    return (!has_before || pt_keys_subdivide_for(&action->curves, pasted, armature, before)) &&
           (!has_after || pt_keys_subdivide_for(&action->curves, pasted, armature, after)) &&
           pt_keys_paste(&action->curves, pasted, time);
}

pt_status pt_editor_paste_keys(pt_editor *editor, float time, bool mirrors, pt_error *error)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    pt_action *action = NULL;
    if (pt_key_clipboard_check(&editor->clipboard, armature, error) != PT_OK ||
        pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    const pt_curve *pasted = pt_block_retain(editor->clipboard.curves);
    const bool is_motion = pt_curves_end(pasted) > 0;
    const bool good =
        (!mirrors || pt_editor_mirror_curves(editor, &pasted)) &&
        (!mirrors || !is_motion || pt_curves_continue_root_motion(&pasted, action->curves, time, armature)) &&
        paste_between_keys(action, armature, pasted, time);
    pt_block_release(pasted);
    if (!good) {
        return pt_fail_memory(error);
    }
    if (check_length(action, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_discard_unkeyed_edits(editor, error);
}

pt_status pt_editor_trim_action(pt_editor *editor, pt_time_range range, pt_error *error)
{
    pt_action *action = NULL;
    if (pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    editor->time = pt_clampf(editor->time, range.first, range.last) - range.first;
    return pt_action_trim(action, range) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_mirror_action(pt_editor *editor, pt_error *error)
{
    pt_action *action = NULL;
    if (pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    if (!pt_editor_mirror_curves(editor, &action->curves)) {
        return pt_fail_memory(error);
    }
    return pt_editor_discard_unkeyed_edits(editor, error);
}
