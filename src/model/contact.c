#include "model/contact.h"

#include <stdlib.h>

#define DEFAULT_FADE 0.2F
#define SECONDS PT_RANGE(0, PT_MAX_SECONDS)

#define CONTACT_FIELDS(ROW, T)                                                \
    ROW(T, TEXT, bone, "bone", .required = true)                              \
    ROW(T, FLOATS, range, "range", SECONDS)                                   \
    ROW(T, FLOATS, fade_in, "fade_in", SECONDS)                               \
    ROW(T, FLOATS, fade_out, "fade_out", SECONDS)                             \
    ROW(T, TEXT, on.object, "on_object")                                      \
    ROW(T, TEXT, on.bone, "on_bone")                                          \
    ROW(T, FLAG, holds_rotation, "holds_rotation")                            \
    ROW(T, FLAG, lowers_body, "lowers_body")                                  \
    ROW(T, FLOATS, landing.seconds, "landing", SECONDS)                       \
    ROW(T, CHOICE, landing.pivot, "landing_pivot", .choices = PT_PIVOT_NAMES) \
    ROW(T, FLOATS, landing.degrees, "landing_degrees", PT_RANGE(0, 90))       \
    ROW(T, FLOATS, leaving.seconds, "leaving", SECONDS)                       \
    ROW(T, CHOICE, leaving.pivot, "leaving_pivot", .choices = PT_PIVOT_NAMES) \
    ROW(T, FLOATS, leaving.degrees, "leaving_degrees", PT_RANGE(0, 90))       \
    ROW(T, FLAG, from_pin, "from_pin")                                        \
    ROW(T, FLOATS, offset, "offset")                                          \
    ROW(T, FLOATS, turn, "turn", .initial = {0, 0, 0, 1})                     \
    ROW(T, FLOATS, drift, "drift")

PT_DEFINE_SCHEMA(pt_contacts_type, pt_contacts_schema, pt_contact, CONTACT_FIELDS, PT_OWNER_NONE);

pt_contact pt_contact_make(const char *bone, pt_time_range range)
{
    return (pt_contact){.bone = bone,
                        .range = range,
                        .fade_in = DEFAULT_FADE,
                        .fade_out = DEFAULT_FADE,
                        .holds_rotation = true,
                        .landing.pivot = PT_PIVOT_HEEL,
                        .leaving.pivot = PT_PIVOT_BALL,
                        .turn = PT_QUAT_IDENTITY};
}

void pt_contact_detach_from_keys(pt_contact *contact)
{
    if (contact->from_pin) {
        contact->from_pin = false;
        contact->fade_in = contact->fade_out = DEFAULT_FADE;
    }
}

pt_time_range pt_contact_flat_range(const pt_contact *contact)
{
    const float first = pt_minf(contact->range.first + contact->landing.seconds, contact->range.last);
    return (pt_time_range){first, pt_maxf(contact->range.last - contact->leaving.seconds, first)};
}

void pt_contact_clip(pt_contact *contact, pt_time_range range)
{
    const pt_time_range old = contact->range;
    const pt_time_range flat = pt_contact_flat_range(contact);
    const float first = pt_clampf(range.first, old.first, old.last);
    const float last = pt_clampf(range.last, first, old.last);
    contact->range = (pt_time_range){first, last};
    contact->landing.seconds = pt_clampf(flat.first, first, last) - first;
    contact->leaving.seconds = last - pt_clampf(flat.last, first, last);
    if (old.last > old.first) {
        contact->drift = pt_vec3_scale(contact->drift, (last - first) / (old.last - old.first));
    }
}

static bool same_bone(const pt_contact *contact, const char *bone)
{
    return contact->bone == bone || strcmp(contact->bone, bone) == 0;
}

bool pt_contacts_are_valid(const pt_contact *contacts)
{
    bool valid = !pt_schema_find_invalid(&pt_contacts_schema, contacts, pt_count(contacts));
    for (int i = 0; valid && i < pt_count(contacts); i++) {
        const pt_contact *contact = &contacts[i];
        const int order = i > 0 ? strcmp(contact[-1].bone, contact->bone) : -1;
        valid = pt_contact_length(contact) >= 0 &&
                (order < 0 || (order == 0 && contact[-1].range.last <= contact->range.first));
    }
    return valid;
}

bool pt_contacts_equal(const pt_contact *a, const pt_contact *b)
{
    return pt_schema_blocks_equal(&pt_contacts_schema, a, b, PT_IGNORE_VIEWS);
}

int pt_contacts_after(const pt_contact *contacts, const char *bone, float time)
{
    int low = 0;
    int high = pt_count(contacts);
    while (low < high) {
        const int middle = low + (high - low) / 2;
        const int order = strcmp(contacts[middle].bone, bone);
        if (order < 0 || (order == 0 && contacts[middle].range.first <= time)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

int pt_contacts_end_of_bone(const pt_contact *contacts, int index)
{
    return pt_contacts_after(contacts, contacts[index].bone, INFINITY);
}

static bool is_at(const pt_contact *contacts, int index, const char *bone, float time)
{
    return index >= 0 && same_bone(&contacts[index], bone) &&
           pt_time_range_contains(contacts[index].range, time);
}

int pt_contacts_find(const pt_contact *contacts, const char *bone, float time)
{
    const int index = pt_contacts_after(contacts, bone, time + PT_KEY_TOLERANCE) - 1;
    if (!is_at(contacts, index, bone, time)) {
        return -1;
    }
    return pt_contact_length(&contacts[index]) == 0 && is_at(contacts, index - 1, bone, time) ? index - 1
                                                                                              : index;
}

bool pt_contacts_append(const pt_contact **contacts, const pt_contact *contact)
{
    const pt_contact copy = *contact;
    const int count = pt_count(*contacts);
    pt_contact *more = pt_block_resize(*contacts, &pt_contacts_type, count + 1);
    if (more) {
        more[count] = copy;
        pt_block_retain_links(&pt_contacts_type, &copy);
        *contacts = more;
    }
    return more != NULL;
}

static int compare_contacts(const void *first, const void *second)
{
    const pt_contact *a = first;
    const pt_contact *b = second;
    if (!same_bone(a, b->bone)) {
        return strcmp(a->bone, b->bone);
    }
    if (a->range.first != b->range.first) {
        return a->range.first < b->range.first ? -1 : 1;
    }
    if (a->range.last != b->range.last) {
        return a->range.last < b->range.last ? -1 : 1;
    }
    return 2 * (b->from_pin - a->from_pin) + (a->holds_rotation - b->holds_rotation);
}

static bool is_void(const pt_contact *contact)
{
    return pt_contact_length(contact) < (contact->from_pin ? 0 : PT_KEY_TOLERANCE);
}

/* Shrinking a block that has one owner cannot fail. */
static pt_contact *drop_void(pt_contact *own)
{
    int kept = 0;
    for (int i = 0; i < pt_count(own); i++) {
        if (!is_void(&own[i])) {
            const pt_contact contact = own[i];
            own[i] = own[kept];
            own[kept++] = contact;
        }
    }
    return pt_block_resize(own, &pt_contacts_type, kept);
}

bool pt_contacts_sort(const pt_contact **contacts)
{
    if (!*contacts) {
        return true;
    }
    pt_contact *own = pt_block_edit(*contacts);
    if (!own) {
        return false;
    }
    own = drop_void(own);
    qsort(own, (size_t)pt_count(own), sizeof *own, compare_contacts);
    for (int i = 0; i + 1 < pt_count(own); i++) {
        if (same_bone(&own[i], own[i + 1].bone) && own[i].range.last > own[i + 1].range.first) {
            pt_contact_clip(&own[i], (pt_time_range){0, own[i + 1].range.first});
        }
    }
    *contacts = drop_void(own);
    if (pt_count(*contacts) == 0) {
        pt_block_release(*contacts);
        *contacts = NULL;
    }
    return true;
}

bool pt_contacts_map(const pt_contact **contacts, pt_contact_mapping *mapping, const void *context)
{
    if (!*contacts) {
        return true;
    }
    pt_contact *own = pt_block_edit(*contacts);
    if (!own) {
        return false;
    }
    for (int i = 0; i < pt_count(own); i++) {
        if (!mapping(context, &own[i])) {
            own[i].range = (pt_time_range){1, 0};
        }
    }
    *contacts = own;
    return pt_contacts_sort(contacts);
}

bool pt_contacts_remove(const pt_contact **contacts, int index)
{
    const pt_contact *fewer = pt_block_remove(*contacts, index);
    *contacts = fewer ? fewer : *contacts;
    return fewer && pt_contacts_sort(contacts);
}

/* `context` is a contact with the bone and the range to clear. */
static bool clear_range(const void *context, pt_contact *contact)
{
    const pt_contact *cleared = context;
    const pt_time_range range = cleared->range;
    if (!same_bone(contact, cleared->bone)) {
        return true;
    }
    if (contact->range.first < range.first - PT_KEY_TOLERANCE) {
        pt_contact_clip(contact, (pt_time_range){0, range.first});
    } else if (contact->range.last > range.last + PT_KEY_TOLERANCE) {
        pt_contact_clip(contact, (pt_time_range){range.last, PT_CONTACT_OPEN});
    } else {
        return false;
    }
    return true;
}

bool pt_contacts_clear(const pt_contact **contacts, const char *bone, pt_time_range range)
{
    const int around = pt_contacts_find(*contacts, bone, range.first - 3 * PT_KEY_TOLERANCE);
    if (around >= 0 && (*contacts)[around].range.last > range.last + PT_KEY_TOLERANCE) {
        pt_contact rest = (*contacts)[around];
        pt_contact_clip(&rest, (pt_time_range){range.last, PT_CONTACT_OPEN});
        if (!pt_contacts_append(contacts, &rest)) {
            return false;
        }
    }
    const pt_contact cleared = {.bone = pt_block_retain(bone), .range = range};
    const bool good = pt_contacts_map(contacts, clear_range, &cleared);
    pt_block_release(cleared.bone);
    return good;
}

bool pt_contacts_add(const pt_contact **contacts, const pt_contact *contact)
{
    const pt_contact added = *contact;
    pt_block_retain_links(&pt_contacts_type, &added);
    const bool good = pt_contacts_clear(contacts, added.bone, added.range) &&
                      pt_contacts_append(contacts, &added) && pt_contacts_sort(contacts);
    pt_block_release_links(&pt_contacts_type, &added);
    return good;
}
