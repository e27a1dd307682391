#include "anim/contact_edit.h"

static bool is_selected(const pt_contact *contact, const pt_key_selection *selection)
{
    return !selection->mask || pt_bone_mask_selects(selection->mask, selection->armature,
                                                    pt_bone_path(contact->bone, PT_ROTATION));
}

/* Times in the selection's range go to `time * scale + offset`. */
typedef struct time_change {
    const pt_key_selection *selection;
    float scale, offset;
    bool moves_later_times;
} time_change;

static float change_time(const time_change *change, float time)
{
    const pt_time_range range = change->selection->range;
    if (time == PT_CONTACT_OPEN) {
        return time;
    }
    if (pt_time_range_contains(range, time)) {
        return time * change->scale + change->offset;
    }
    const bool follows = change->moves_later_times && time > range.last;
    return follows ? time - range.last + (range.last * change->scale + change->offset) : time;
}

/* The new length of the time from `start`, which may run backward. */
static float change_length(const time_change *change, float start, float length)
{
    return pt_minf(fabsf(change_time(change, start + length) - change_time(change, start)), PT_MAX_SECONDS);
}

static bool change_contact(const void *context, pt_contact *contact)
{
    const time_change *change = context;
    const pt_time_range old = contact->range;
    if (!is_selected(contact, change->selection)) {
        return true;
    }
    if (change->moves_later_times) {
        contact->fade_in = change_length(change, old.first, -contact->fade_in);
        contact->landing.seconds = change_length(change, old.first, contact->landing.seconds);
    }
    if (change->moves_later_times && old.last != PT_CONTACT_OPEN) {
        contact->fade_out = change_length(change, old.last, contact->fade_out);
        contact->leaving.seconds = change_length(change, old.last, -contact->leaving.seconds);
    }
    const float first = pt_clampf(change_time(change, old.first), 0, PT_MAX_SECONDS);
    const float last = pt_clampf(change_time(change, old.last), 0, PT_MAX_SECONDS);
    contact->range = (pt_time_range){pt_minf(first, last), pt_maxf(first, last)};
    return true;
}

bool pt_contacts_retime(const pt_contact **contacts, const pt_key_selection *selection, float new_last)
{
    const pt_time_range range = selection->range;
    const float scale = (new_last - range.first) / (range.last - range.first);
    const time_change change = {selection, scale, range.first * (1 - scale), .moves_later_times = true};
    return pt_contacts_map(contacts, change_contact, &change);
}

bool pt_contacts_move(const pt_contact **contacts, const pt_key_selection *selection, float scale,
                      float offset)
{
    return pt_contacts_map(contacts, change_contact, &(time_change){selection, scale, offset, false});
}

static bool crop_contact(const void *context, pt_contact *contact)
{
    const pt_key_selection *selection = context;
    const pt_time_range range = selection->range;
    if (!is_selected(contact, selection) || contact->range.last < range.first - PT_KEY_TOLERANCE ||
        contact->range.first > range.last + PT_KEY_TOLERANCE) {
        return false;
    }
    pt_contact_clip(contact, range);
    contact->range.first = pt_maxf(contact->range.first - range.first, 0);
    contact->range.last = pt_maxf(contact->range.last - range.first, 0);
    return true;
}

bool pt_contacts_crop(const pt_contact **contacts, const pt_key_selection *selection)
{
    return pt_contacts_map(contacts, crop_contact, selection);
}
