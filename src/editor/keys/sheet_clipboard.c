#include "editor/keys/sheet_clipboard.h"

#include "editor/actions.h"
#include "editor/keys/key_placement.h"
#include "editor/keys/sheet_selection.h"
#include "editor/seeking.h"
#include "editor/unkeyed_edits.h"

pt_status pt_editor_copy_selected_keys(pt_editor *editor, pt_error *error)
{
    pt_sheet sheet;
    pt_time_range span;
    const pt_status status = pt_editor_sheet_with_selection(editor, &sheet, &span, error);
    pt_sheet_release(&sheet);
    if (status == PT_OK) {
        pt_sheet_state *state = &editor->sheet;
        pt_block_release(state->copied);
        pt_block_release(state->copied_from);
        state->copied = pt_block_retain(state->selected);
        state->copied_from = pt_block_retain(editor->document);
        pt_report(&editor->hooks.notices, "Copied the keys at %s",
                  pt_frames_name_of(pt_editor_frame_grid(editor), span).text);
    }
    return status;
}

/* Keys are absolute, so they give the same pose only on a bone with the same rest. */
static pt_status check_bone(const pt_armature *from, const pt_armature *to, const char *name, pt_error *error)
{
    const int old = pt_armature_find(from, name);
    const int bone = pt_armature_find(to, name);
    bool fits = old == PT_NO_BONE || bone != PT_NO_BONE;
    for (pt_property property = PT_TRANSLATION; fits && old != PT_NO_BONE && property <= PT_SCALE;
         property++) {
        fits = pt_property_equal(&from->bones[old].rest, &to->bones[bone].rest, property);
    }
    return fits ? PT_OK
                : pt_fail(error, PT_BAD_INPUT,
                          "the copied keys of %s are for another rest pose; copy them again", name);
}

/* The object that a track came from. One that has been renamed is known by its action. */
static pt_status find_object(const pt_editor *editor, const pt_sheet *source, const pt_track *track,
                             int *object, pt_error *error)
{
    const pt_document *document = editor->document;
    const pt_object *old = &source->document->objects[track->object];
    *object = pt_document_object_named(document, old->name);
    for (int i = 0; *object == PT_NO_OBJECT && i < pt_count(document->objects); i++) {
        const pt_action *action = pt_document_action_of(document, i);
        *object = action && strcmp(action->name, track->action->name) == 0 ? i : *object;
    }
    if (*object == PT_NO_OBJECT) {
        return pt_fail(error, PT_BAD_INPUT, "the copied keys are for \"%s\", and there is no such object",
                       old->name);
    }
    return check_bone(old->armature, document->objects[*object].armature, track->curve->path.bone, error);
}

static pt_status paste_contacts(const pt_editor *editor, pt_key_placement *job, const pt_track *track,
                                pt_action *action, pt_error *error)
{
    for (int i = 0; i < pt_track_contact_count(track); i++) {
        pt_contact contact = *pt_track_contact(track, i);
        if (!pt_track_contact_is_selected(track, i)) {
            continue;
        }
        if (contact.on.object &&
            pt_document_object_named(editor->document, contact.on.object) == PT_NO_OBJECT) {
            return pt_fail(error, PT_BAD_INPUT, "a copied contact is on \"%s\", and there is no such object",
                           contact.on.object);
        }
        const bool is_open = contact.range.last == PT_CONTACT_OPEN;
        contact.range.first = pt_key_placement_time(job, contact.range.first);
        contact.range.last = is_open ? PT_CONTACT_OPEN : pt_key_placement_time(job, contact.range.last);
        const int last =
            pt_contacts_after(action->contacts, contact.bone, contact.range.last - PT_KEY_TOLERANCE) - 1;
        const bool overlaps = last >= 0 && strcmp(action->contacts[last].bone, contact.bone) == 0 &&
                              action->contacts[last].range.last > contact.range.first + PT_KEY_TOLERANCE;
        if (overlaps && pt_key_placement_collide(job, track, contact.range.first, error) != PT_OK) {
            return error->status;
        }
        if (!pt_contacts_add(&action->contacts, &contact)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

static pt_status paste_track(pt_editor *editor, const pt_sheet *source, pt_key_placement *job,
                             const pt_track *track, pt_error *error)
{
    int object = PT_NO_OBJECT;
    pt_action *action = NULL;
    if (find_object(editor, source, track, &object, error) != PT_OK ||
        (object == editor->selection.object && pt_editor_ensure_action(editor, error) != PT_OK) ||
        pt_editor_edit_keys_of(editor, object, &action, error) != PT_OK) {
        return error->status;
    }
    if (!pt_key_placement_select(job, track, action->name, &editor->sheet.selected)) {
        return pt_fail_memory(error);
    }
    if (track->kind == PT_TRACK_CONTACTS) {
        return paste_contacts(editor, job, track, action, error);
    }
    pt_curve *curve = pt_curves_find_or_add(&action->curves, track->curve->path, track->curve->width);
    if (!curve) {
        return pt_fail_memory(error);
    }
    if (curve->width != track->curve->width) {
        return pt_fail(error, PT_BAD_INPUT, "the copied keys are for a mesh with another number of morphs");
    }
    curve->interpolation = pt_count(curve->times) > 0 ? curve->interpolation : track->curve->interpolation;
    return pt_key_placement_apply(job, track, curve, false, error);
}

static pt_status paste(pt_editor *editor, const pt_sheet *source, pt_time_range span, float time,
                       pt_error *error)
{
    pt_key_placement job = {.map = {.scale = 1, .offset = (double)time - (double)span.first},
                            .grid = pt_editor_frame_grid(editor),
                            .replaces = true};
    const bool had_keys = pt_document_end(editor->document) > 0;
    pt_editor_set_selected_keys(editor, NULL);
    pt_status status = pt_key_placement_check_span(&job, span, error);
    for (int i = 0; status == PT_OK && i < source->track_count; i++) {
        if (source->tracks[i].selected_count > 0 && source->tracks[i].kind != PT_TRACK_UNPLAYED) {
            status = paste_track(editor, source, &job, &source->tracks[i], error);
        }
    }
    if (status == PT_OK && had_keys) {
        status = pt_editor_keep_frame_rate(editor, job.grid.rate, error);
    }
    if (status == PT_OK) {
        status = pt_editor_discard_unkeyed_edits(editor, error);
    }
    if (status == PT_OK) {
        pt_key_placement_report(&job, editor, "Copied", span);
    }
    pt_key_placement_release(&job);
    return status;
}

pt_status pt_editor_paste_copied_keys(pt_editor *editor, float time, pt_error *error)
{
    if (!editor->sheet.copied) {
        return pt_fail(error, PT_BAD_INPUT,
                       "there is nothing to paste; `sheet copy` copies the selected keys");
    }
    pt_sheet source;
    pt_status status = pt_sheet_build(&source, editor->sheet.copied_from, editor->sheet.copied, error);
    if (status == PT_OK) {
        pt_time_range span;
        pt_sheet_selected_span(&source, &span);
        status = paste(editor, &source, span, time, error);
    }
    pt_sheet_release(&source);
    return status;
}

pt_status pt_editor_duplicate_selected_keys(pt_editor *editor, float time, pt_error *error)
{
    pt_sheet source;
    pt_time_range span;
    pt_status status = pt_editor_sheet_with_selection(editor, &source, &span, error);
    if (status == PT_OK && fabsf(time - span.first) <= PT_KEY_TOLERANCE) {
        status = pt_fail(error, PT_BAD_INPUT,
                         "the selected keys already start there; go to where the copy is to start");
    }
    if (status == PT_OK) {
        status = paste(editor, &source, span, time, error);
    }
    pt_sheet_release(&source);
    return status;
}
