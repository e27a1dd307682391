#include "editor/keys/sheet_editing.h"

#include "anim/face/split.h"
#include "anim/key_shape.h"
#include "editor/actions.h"
#include "editor/keys/sheet_selection.h"
#include "editor/seeking.h"

/* The editor's writable version of a track's curve. NULL if memory runs out. */
static pt_curve *edit_curve(pt_editor *editor, const pt_track *track)
{
    pt_action *action =
        pt_document_edit_action(&editor->document, editor->document->objects[track->object].action);
    if (!action) {
        return NULL;
    }
    action->is_retimed |= track->kind == PT_TRACK_UNPLAYED;
    pt_curve *curves =
        pt_curves_edit(track->kind == PT_TRACK_UNPLAYED ? &action->unplayed_curves : &action->curves);
    return curves ? &curves[track->index] : NULL;
}

/* The track of the keys that a joint's contacts from pins follow, or NULL. */
static const pt_track *find_joint_keys(const pt_sheet *sheet, const pt_track *contacts)
{
    for (const pt_track *track = sheet->tracks; track < sheet->tracks + sheet->track_count; track++) {
        if (track->kind == PT_TRACK_CURVE && track->action == contacts->action &&
            pt_paths_equal(track->curve->path, contacts->curve->path)) {
            return track;
        }
    }
    return NULL;
}

static bool has_selected_key_at(const pt_track *track, float time)
{
    return track && pt_track_count_selected(track, pt_track_keys_in(track, (pt_time_range){time, time})) > 0;
}

/* A contact from a pin follows its joint's keys. Moved without them, it becomes an ordinary contact. */
static void move_contact(const pt_key_placement *job, const pt_track *track, const pt_track *joint_keys,
                         pt_contact *contact)
{
    const float old_length = pt_contact_length(contact);
    float *const ends[] = {&contact->range.first, &contact->range.last};
    bool leaves_keys = false;
    for (int i = 0; i < 2; i++) {
        const bool follows_key = contact->from_pin && has_selected_key_at(joint_keys, *ends[i]);
        if (follows_key || has_selected_key_at(track, *ends[i])) {
            leaves_keys |= contact->from_pin && !follows_key && old_length > 0;
            *ends[i] = pt_key_placement_time(job, *ends[i]);
        }
    }
    if (leaves_keys) {
        const pt_contact usual = pt_contact_make(contact->bone, contact->range);
        contact->from_pin = false;
        contact->fade_in = usual.fade_in;
        contact->fade_out = usual.fade_out;
    }
    if (old_length > 0 && job->map.scale == 1) {
        contact->drift = pt_vec3_scale(contact->drift, pt_contact_length(contact) / old_length);
    }
}

static pt_status check_contact(pt_key_placement *job, const pt_track *track, const pt_contact *moved,
                               int index, pt_error *error)
{
    const pt_contact *old = pt_track_contact(track, index);
    const pt_time_range range = moved[index].range;
    if (range.first == old->range.first && range.last == old->range.last) {
        return PT_OK;
    }
    if (pt_contact_length(old) > 0 && range.last - range.first <= PT_KEY_TOLERANCE) {
        return pt_fail(
            error, PT_BAD_INPUT, "the contact of %s at %s would end before it starts", old->bone,
            pt_frames_name_of(job->grid, (pt_time_range){old->range.first, old->range.first}).text);
    }
    for (int other = 0; other < pt_track_contact_count(track); other++) {
        const float start = pt_maxf(range.first, moved[other].range.first);
        const bool overlaps =
            other != index && start < pt_minf(range.last, moved[other].range.last) - PT_KEY_TOLERANCE;
        if (overlaps && pt_key_placement_collide(job, track, start, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

/* Leaves the action's contacts unsorted, so that the indices of the other tracks hold. */
static pt_status move_contacts(pt_editor *editor, const pt_sheet *sheet, pt_key_placement *job,
                               const pt_track *track, pt_error *error)
{
    const pt_track *joint_keys = find_joint_keys(sheet, track);
    if (track->selected_count == 0 && (!joint_keys || joint_keys->selected_count == 0)) {
        return PT_OK;
    }
    pt_action *action =
        pt_document_edit_action(&editor->document, editor->document->objects[track->object].action);
    pt_contact *contacts = action ? pt_block_edit(action->contacts) : NULL;
    if (!contacts) {
        return pt_fail_memory(error);
    }
    action->contacts = contacts;
    for (int i = 0; i < pt_track_contact_count(track); i++) {
        move_contact(job, track, joint_keys, &contacts[track->index + i]);
    }
    for (int i = 0; i < pt_track_contact_count(track); i++) {
        if (check_contact(job, track, contacts + track->index, i, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

/* Drops the curves that have lost all their keys, and sorts the contacts, in each action that has changed. */
static bool tidy_actions(pt_editor *editor, const pt_document *before)
{
    for (int index = 0; index < pt_count(before->actions); index++) {
        const pt_action *old = &before->actions[index];
        pt_action *action = pt_document_edit_action(&editor->document, index);
        if (!action || (action->contacts != old->contacts && !pt_contacts_sort(&action->contacts))) {
            return false;
        }
        for (int i = pt_count(action->curves) - 1; action->curves != old->curves && i >= 0; i--) {
            /* Shrinking a block that has one owner cannot fail. */
            action->curves =
                pt_count(action->curves[i].times) > 0 ? action->curves : pt_block_remove(action->curves, i);
        }
    }
    return true;
}

static pt_status move_track(pt_editor *editor, const pt_sheet *sheet, pt_key_placement *job,
                            const pt_track *track, pt_error *error)
{
    if (track->selected_count > 0 &&
        !pt_key_placement_select(job, track, track->action->name, &editor->sheet.selected)) {
        return pt_fail_memory(error);
    }
    if (track->kind == PT_TRACK_CONTACTS) {
        return move_contacts(editor, sheet, job, track, error);
    }
    if (track->selected_count == 0) {
        return PT_OK;
    }
    pt_curve *curve = edit_curve(editor, track);
    return curve ? pt_key_placement_apply(job, track, curve, true, error) : pt_fail_memory(error);
}

static pt_status move_tracks(pt_editor *editor, const pt_sheet *sheet, pt_key_placement *job, pt_error *error)
{
    pt_editor_set_selected_keys(editor, NULL);
    for (int i = 0; i < sheet->track_count; i++) {
        if (move_track(editor, sheet, job, &sheet->tracks[i], error) != PT_OK) {
            return error->status;
        }
    }
    if (pt_sheet_has_key(sheet, sheet->rows[0].tracks, (pt_time_range){editor->time, editor->time}, true)) {
        editor->time = pt_maxf(pt_key_placement_time(job, editor->time), 0);
    }
    return tidy_actions(editor, sheet->document) ? pt_editor_keep_frame_rate(editor, job->grid.rate, error)
                                                 : pt_fail_memory(error);
}

pt_status pt_editor_move_selected_keys(pt_editor *editor, pt_time_map map, bool replaces, pt_error *error)
{
    pt_sheet sheet;
    pt_time_range span;
    pt_key_placement job = {.map = map, .grid = pt_editor_frame_grid(editor), .replaces = replaces};
    const bool good = pt_editor_sheet_with_selection(editor, &sheet, &span, error) == PT_OK &&
                      pt_key_placement_check_span(&job, span, error) == PT_OK &&
                      move_tracks(editor, &sheet, &job, error) == PT_OK;
    if (good) {
        pt_key_placement_report(&job, editor, map.scale == 1 ? "Moved" : "Scaled", span);
    }
    pt_key_placement_release(&job);
    pt_sheet_release(&sheet);
    return good ? PT_OK : error->status;
}

/* Each returns how many keys or contacts went, or -1 if memory runs out. */
static int delete_keys(pt_editor *editor, const pt_track *track)
{
    const int count = pt_count(track->curve->times);
    pt_arena_reset(&editor->scratch);
    pt_placed_key *kept = pt_arena_allocate(&editor->scratch, count, sizeof *kept);
    pt_curve *curve = kept ? edit_curve(editor, track) : NULL;
    for (int i = 0; curve && i < track->selected_count; i++) {
        curve = pt_curve_bridge_turns(curve, pt_track_times_of(track, track->selected[i])) ? curve : NULL;
    }
    int kept_count = 0;
    for (int key = 0; curve && key < count; key++) {
        if (!pt_track_is_selected(track, key)) {
            kept[kept_count++] = (pt_placed_key){curve, key, curve->times[key], {1, 1}};
        }
    }
    return curve && pt_curve_assemble(curve, kept, kept_count) ? count - kept_count : -1;
}

static int delete_contacts(pt_editor *editor, const pt_track *track)
{
    pt_action *action =
        pt_document_edit_action(&editor->document, editor->document->objects[track->object].action);
    int count = 0;
    for (int i = pt_track_contact_count(track) - 1; action && i >= 0; i--) {
        if (pt_track_contact_is_selected(track, i)) {
            if (!pt_contacts_remove(&action->contacts, track->index + i)) {
                return -1;
            }
            count++;
        }
    }
    return action ? count : -1;
}

/* Goes backward, so that removing contacts leaves the indices of the remaining tracks as they are. */
static pt_status delete_selected(pt_editor *editor, const pt_sheet *sheet, pt_error *error)
{
    const double rate = pt_editor_frame_grid(editor).rate;
    int keys = 0;
    int contacts = 0;
    for (int i = sheet->track_count - 1; i >= 0; i--) {
        const pt_track *track = &sheet->tracks[i];
        if (track->selected_count == 0 || track->kind == PT_TRACK_UNPLAYED) {
            continue;
        }
        const int count =
            track->kind == PT_TRACK_CURVE ? delete_keys(editor, track) : delete_contacts(editor, track);
        if (count < 0) {
            return pt_fail_memory(error);
        }
        *(track->kind == PT_TRACK_CURVE ? &keys : &contacts) += count;
    }
    if (keys + contacts == 0) {
        return pt_fail(error, PT_BAD_INPUT,
                       "nothing to delete: a contact goes only if both its ends are selected");
    }
    pt_report(&editor->hooks.notices, "Deleted %d key%s and %d contact%s", keys, keys == 1 ? "" : "s",
              contacts, contacts == 1 ? "" : "s");
    pt_editor_set_selected_keys(editor, NULL);
    return tidy_actions(editor, sheet->document) ? pt_editor_keep_frame_rate(editor, rate, error)
                                                 : pt_fail_memory(error);
}

pt_status pt_editor_delete_selected_keys(pt_editor *editor, pt_error *error)
{
    pt_sheet sheet;
    pt_time_range span;
    pt_status status = pt_editor_sheet_with_selection(editor, &sheet, &span, error);
    if (status == PT_OK) {
        status = delete_selected(editor, &sheet, error);
    }
    pt_sheet_release(&sheet);
    return status;
}

static bool set_modes(pt_editor *editor, const pt_track *track, pt_interpolation mode)
{
    bool good = true;
    for (int i = 0; good && track->kind == PT_TRACK_CURVE && i < track->selected_count; i++) {
        pt_curve *curve = edit_curve(editor, track);
        good = curve && pt_curve_set_mode(curve, pt_track_times_of(track, track->selected[i]), mode);
    }
    return good;
}

pt_status pt_editor_interpolate_selected_keys(pt_editor *editor, pt_interpolation mode, pt_error *error)
{
    pt_sheet sheet;
    pt_time_range span;
    pt_status status = pt_editor_sheet_with_selection(editor, &sheet, &span, error);
    for (int i = 0; status == PT_OK && i < sheet.track_count; i++) {
        status = set_modes(editor, &sheet.tracks[i], mode) ? PT_OK : pt_fail_memory(error);
    }
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "On from the selected keys: %s", pt_interpolation_name(mode));
    }
    pt_sheet_release(&sheet);
    return status;
}

static bool has_mesh_curves(const pt_action *action)
{
    bool found = false;
    for (int i = 0; !found && i < pt_count(action->curves); i++) {
        found = action->curves[i].path.property == PT_MORPH_WEIGHTS;
    }
    return found;
}

pt_status pt_editor_split_morph_rows(pt_editor *editor, pt_error *error)
{
    pt_action *action = NULL;
    if (pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    if (!has_mesh_curves(action)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" keys no mesh's morphs together", action->name);
    }
    if (!pt_curves_split_morphs(&action->curves, pt_editor_object(editor)->bindings)) {
        return pt_fail_memory(error);
    }
    if (has_mesh_curves(action)) {
        return pt_fail(
            error, PT_BAD_INPUT,
            "these morphs cannot have rows of their own: none moves, or two meshes key one name differently");
    }
    pt_report(&editor->hooks.notices, "Each morph that moves now has its own keys");
    return PT_OK;
}
