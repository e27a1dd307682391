#include "editor/contacts/planting.h"

#include "editor/actions.h"
#include "eval/contacts/misses.h"
#include "ops/contacts/places.h"

/* Seconds by which a typed time may be past the action's end, which was printed rounded. */
static const float END_MARGIN = 0.005F;

static const pt_contact *contacts_of(const pt_editor *editor)
{
    return pt_document_contacts_of(editor->document, editor->selection.object);
}

/* A contact on a prop may last as long as the prop moves. */
static pt_status check_range(const pt_editor *editor, pt_contact *contact, pt_error *error)
{
    const pt_action *action = pt_editor_action(editor);
    const float end = contact->on.object ? pt_document_end(editor->document)
                                         : pt_action_end(editor->document->actions, action);
    pt_time_range *range = &contact->range;
    const bool is_open = range->last == PT_CONTACT_OPEN;
    if (range->first < -PT_KEY_TOLERANCE || (is_open ? range->first : range->last) > end + END_MARGIN) {
        return pt_fail(error, PT_BAD_INPUT, "%g:%g is outside \"%s\", which runs from 0 to %g s",
                       (double)range->first, (double)range->last, action->name, (double)end);
    }
    *range = (pt_time_range){pt_maxf(range->first, 0), is_open ? range->last : pt_minf(range->last, end)};
    if (pt_contact_length(contact) < 10 * PT_KEY_TOLERANCE) {
        return pt_fail(error, PT_BAD_INPUT, "a contact needs FROM:TO, with TO later than FROM");
    }
    if (contact->landing.seconds + contact->leaving.seconds > pt_contact_length(contact) + PT_KEY_TOLERANCE) {
        return pt_fail(error, PT_BAD_INPUT, "the rolls take %g s, and the contact lasts only %g s",
                       (double)(contact->landing.seconds + contact->leaving.seconds),
                       (double)pt_contact_length(contact));
    }
    return PT_OK;
}

static pt_status check_carrier(const pt_editor *editor, const pt_contact *contact, pt_error *error)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    pt_bone_handle carrier;
    if (!pt_bone_reference_is_given(&contact->on) ||
        !pt_document_resolve(editor->document, editor->selection.object, &contact->on, &carrier)) {
        return PT_OK;
    }
    bool has_parent = true;
    while (has_parent && carrier.object != editor->selection.object) {
        has_parent = pt_document_parent_of(editor->document, carrier.object, &carrier);
    }
    const int top = pt_limb_joints_of(armature, pt_armature_find(armature, contact->bone)).top;
    if (has_parent && carrier.bone != PT_NO_BONE && pt_armature_is_above(armature, top, carrier.bone)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%s\" cannot be planted on \"%s\", which moves with its own limb", contact->bone,
                       contact->on.object ? contact->on.object : contact->on.bone);
    }
    return PT_OK;
}

static pt_status check_contact(const pt_editor *editor, pt_contact *contact, pt_error *error)
{
    if (!contact->holds_rotation && contact->landing.seconds + contact->leaving.seconds > 0) {
        return pt_fail(error, PT_BAD_INPUT, "a contact that rolls needs hold=both");
    }
    const pt_status status = check_range(editor, contact, error);
    return status == PT_OK ? check_carrier(editor, contact, error) : status;
}

/* Unkeyed edits count only at the current time. */
static pt_status evaluate_as_seen(const pt_editor *editor, const pt_document *unedited, float time,
                                  pt_evaluation *seen, pt_error *error)
{
    return pt_evaluate_bones(
        seen, fabsf(time - editor->time) <= PT_KEY_TOLERANCE ? editor->document : unedited, time, error);
}

static pt_status place_as_seen(const pt_editor *editor, pt_contact *contact, pt_error *error)
{
    const int object = editor->selection.object;
    const pt_document *unedited = pt_document_without_edits(editor->document, object);
    if (!unedited) {
        return pt_fail_memory(error);
    }
    pt_evaluation seen = {0};
    bool good =
        evaluate_as_seen(editor, unedited, pt_contact_flat_range(contact).first, &seen, error) == PT_OK &&
        pt_contact_place_as_seen(contact, editor->document, object, &seen, error) == PT_OK;
    if (good && contact->landing.seconds > 0) {
        good = evaluate_as_seen(editor, unedited, contact->range.first, &seen, error) == PT_OK &&
               pt_contact_land_as_seen(contact, editor->document, object, &seen, error) == PT_OK;
    }
    pt_evaluation_release(&seen);
    pt_block_release(unedited);
    return good ? PT_OK : error->status;
}

/* The contact's names must outlast changes of the document. */
/* A contact that goes on past the new one's end, in another place, gives way to the new one's fade too. The
 * joint would otherwise jump between the two. */
static pt_time_range range_to_clear(const pt_editor *editor, const pt_contact *contact)
{
    const pt_contact *contacts = pt_document_contacts_of(editor->document, editor->selection.object);
    const int at_start = pt_contacts_find(contacts, contact->bone, contact->range.first);
    const int at_end = pt_contacts_find(contacts, contact->bone, contact->range.last);
    const bool is_cut = at_end >= 0 && contacts[at_end].range.first < contact->range.last - PT_KEY_TOLERANCE;
    const bool is_elsewhere = is_cut && (at_end != at_start || pt_vec3_length(contacts[at_end].drift) > 0);
    return (pt_time_range){contact->range.first,
                           contact->range.last + (is_elsewhere ? contact->fade_out : 0)};
}

static pt_status add_contact(pt_editor *editor, const pt_contact *contact, pt_error *error)
{
    const int object = editor->selection.object;
    if (pt_clear_contacts(&editor->document, object, contact->bone, range_to_clear(editor, contact), error) !=
        PT_OK) {
        return error->status;
    }
    const pt_contact **link = pt_document_edit_contacts(&editor->document, object);
    if (!link || !pt_contacts_add(link, contact)) {
        return pt_fail_memory(error);
    }
    if (pt_editor_target(editor, pt_armature_find(pt_editor_object(editor)->armature, contact->bone))
            .pin.has_position) {
        pt_report(&editor->load.warnings, "\"%s\" is also pinned, and the pin wins until `unpin`",
                  contact->bone);
    }
    return contact->range.last == PT_CONTACT_OPEN
               ? PT_OK
               : pt_warn_of_missed_contacts(editor->document, object, contact->bone, contact->range,
                                            &editor->load.warnings, error);
}

static void report_planted(const pt_editor *editor, const pt_contact *contact)
{
    if (contact->range.last == PT_CONTACT_OPEN) {
        pt_report(&editor->hooks.notices, "Planted %s from %.2f s, until you end the contact", contact->bone,
                  (double)contact->range.first);
    } else {
        pt_report(&editor->hooks.notices, "Planted %s from %.2f to %.2f s", contact->bone,
                  (double)contact->range.first, (double)contact->range.last);
    }
}

pt_status pt_editor_plant(pt_editor *editor, const pt_contact *contact, pt_error *error)
{
    pt_contact added = *contact;
    if (pt_editor_check_has_action(editor, error) != PT_OK || check_contact(editor, &added, error) != PT_OK ||
        place_as_seen(editor, &added, error) != PT_OK) {
        return error->status;
    }
    report_planted(editor, &added);
    return add_contact(editor, &added, error);
}

pt_status pt_editor_find_contact(const pt_editor *editor, int joint, float time, int *index, pt_error *error)
{
    const pt_contact *contacts = contacts_of(editor);
    const char *bone = pt_editor_object(editor)->armature->bones[joint].name;
    *index = pt_contacts_find(contacts, bone, time);
    return *index >= 0
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "\"%s\" has no contact at %.2f s; `print contacts` lists them",
                         bone, (double)time);
}

static bool is_same_name(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* `before` still has the old contact. */
static pt_status place_changed(const pt_editor *editor, const pt_document *before, const pt_contact *old,
                               pt_contact *changed, pt_error *error)
{
    const bool stays = fabsf(changed->range.first - old->range.first) <= PT_KEY_TOLERANCE &&
                       is_same_name(changed->on.object, old->on.object) &&
                       is_same_name(changed->on.bone, old->on.bone);
    return stays ? pt_contact_inherit_place(changed, old, before, editor->selection.object, error)
                 : place_as_seen(editor, changed, error);
}

pt_status pt_editor_change_contact(pt_editor *editor, int index, const pt_contact *changed, pt_error *error)
{
    const pt_document *before = pt_block_retain(editor->document);
    const pt_contact *old = &contacts_of(editor)[index];
    pt_contact added = *changed;

    pt_status status = check_contact(editor, &added, error);
    if (status == PT_OK) {
        const float old_length = pt_contact_length(old);
        added.drift = pt_vec3_scale(old->drift, old_length > 0 ? pt_contact_length(&added) / old_length : 0);
        const pt_contact **link = pt_document_edit_contacts(&editor->document, editor->selection.object);
        status = link && pt_contacts_remove(link, index) ? place_changed(editor, before, old, &added, error)
                                                         : pt_fail_memory(error);
    }
    if (status == PT_OK) {
        report_planted(editor, &added);
        status = add_contact(editor, &added, error);
    }
    pt_block_release(before);
    return status;
}

/* What is being unplanted. */
typedef struct removal {
    const char *bone; /* NULL for all */
    pt_time_range range;
} removal;

/* What is left of a contact from a pin becomes an ordinary contact, or it would grow back. */
static bool keep_contact(const void *context, pt_contact *contact)
{
    const removal *removed = context;
    const pt_time_range range = removed->range;
    if (removed->bone && strcmp(removed->bone, contact->bone) != 0) {
        return true;
    }
    const bool is_removed = range.first == range.last
                                ? pt_time_range_contains(contact->range, range.first)
                                : pt_time_range_contains(range, contact->range.first) &&
                                      pt_time_range_contains(range, contact->range.last);
    contact->from_pin &= !pt_time_range_contains(range, contact->range.first) &&
                         !pt_time_range_contains(range, contact->range.last);
    return !is_removed;
}

pt_status pt_editor_unplant(pt_editor *editor, int joint, pt_time_range range, pt_error *error)
{
    const int object = editor->selection.object;
    const removal removed = {
        joint == PT_NO_BONE ? NULL : pt_editor_object(editor)->armature->bones[joint].name, range};
    if (pt_editor_check_has_action(editor, error) != PT_OK ||
        (range.first < range.last &&
         pt_split_contacts(&editor->document, object, removed.bone, range, error) != PT_OK)) {
        return error->status;
    }
    const int count = pt_count(contacts_of(editor));
    const pt_contact **link = pt_document_edit_contacts(&editor->document, object);
    if (!link || !pt_contacts_map(link, keep_contact, &removed)) {
        return pt_fail_memory(error);
    }
    const int lost = count - pt_count(*link);
    if (lost == 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is no such contact in \"%s\"; `print contacts` lists them",
                       pt_editor_action(editor)->name);
    }
    pt_report(&editor->hooks.notices, "Removed %d contact%s", lost, lost == 1 ? "" : "s");
    return PT_OK;
}

/* The current time may be past the action's end, where the next key will be. */
static pt_status start_contact(pt_editor *editor, const char *bone, pt_error *error)
{
    const pt_contact *contacts = contacts_of(editor);
    pt_contact contact = pt_contact_make(bone, (pt_time_range){editor->time, PT_CONTACT_OPEN});
    const int next = pt_contacts_after(contacts, bone, editor->time + 2 * PT_KEY_TOLERANCE);
    if (next < pt_count(contacts) && strcmp(contacts[next].bone, bone) == 0) {
        contact.range.last = contacts[next].range.first;
    }
    if (place_as_seen(editor, &contact, error) != PT_OK) {
        return error->status;
    }
    report_planted(editor, &contact);
    return add_contact(editor, &contact, error);
}

pt_status pt_editor_toggle_plant(pt_editor *editor, int joint, pt_error *error)
{
    if (pt_editor_ensure_action(editor, error) != PT_OK) {
        return error->status;
    }
    const char *bone = pt_editor_object(editor)->armature->bones[joint].name;
    const int index = pt_contacts_find(contacts_of(editor), bone, editor->time);
    if (index < 0 || editor->time >= contacts_of(editor)[index].range.last - 2 * PT_KEY_TOLERANCE) {
        return start_contact(editor, bone, error);
    }
    const pt_time_range old = contacts_of(editor)[index].range;
    const bool is_at_start = editor->time <= old.first + 2 * PT_KEY_TOLERANCE;
    if (pt_editor_unplant(editor, joint, (pt_time_range){editor->time, old.last}, error) != PT_OK) {
        return error->status;
    }
    if (is_at_start) {
        return PT_OK;
    }
    const pt_contact ended = pt_contact_make(bone, (pt_time_range){old.first, editor->time});
    report_planted(editor, &ended);
    return pt_warn_of_missed_contacts(editor->document, editor->selection.object, bone, ended.range,
                                      &editor->load.warnings, error);
}
