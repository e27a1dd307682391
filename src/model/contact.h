/* A contact holds a joint in one place for a range of an action's time. The place is not stored: it is where
 * the action has the joint at the contact's anchor time. So a contact stays right when the action is
 * mirrored, retargeted or played by another object. eval/contacts evaluates it. */
#ifndef PT_MODEL_CONTACT_H
#define PT_MODEL_CONTACT_H

#include "base/limits.h"
#include "model/constraint.h"
#include "model/curve.h"

/* The point of a foot that stays in place while the foot rolls. */
typedef enum pt_pivot { PT_PIVOT_HEEL, PT_PIVOT_BALL, PT_PIVOT_ANKLE } pt_pivot;

#define PT_PIVOT_NAMES "heel|ball|ankle"

/* The first or the last part of a contact, in which the foot turns about a pivot as the action turns it. */
typedef struct pt_foot_roll {
    float seconds; /* 0 for no roll */
    pt_pivot pivot;
    float degrees; /* by which the foot's other end is raised further, at the contact's end */
} pt_foot_roll;

/* The `range.last` of a contact that has been started and not yet ended. */
#define PT_CONTACT_OPEN ((float)PT_MAX_SECONDS)

typedef struct pt_contact {
    const char *bone; /* link */
    pt_time_range range;
    float fade_in, fade_out; /* seconds before and after the range */
    pt_bone_reference on;    /* what carries the place; the world if none is given */
    bool holds_rotation;
    bool lowers_body; /* the body sinks a little where the leg would fall short */
    pt_foot_roll landing, leaving;

    /* The contact lies between keys at which the joint was pinned in one place, and follows those keys. It
     * has no fades. At a lone key it has no length and no effect. */
    bool from_pin;

    /* The members below are in the body's axes at rest (left, up, forward), and in lengths of the limb. */
    pt_vec3 offset; /* from the joint's position at the anchor time to the place */
    pt_quat turn;   /* from the joint's rotation at the anchor time to the rotation that is held */
    pt_vec3 drift;  /* how far the place moves during the range, as the ground does under a walk in place */
} pt_contact;

/* An action's contacts are a block, sorted by bone name and then by time. Those of one bone do not overlap,
 * but one may start where another ends. */
extern const pt_block_type pt_contacts_type;
extern const pt_schema pt_contacts_schema;

/* A contact with the default fades, which holds the rotation too. It borrows the name. */
pt_contact pt_contact_make(const char *bone, pt_time_range range);

/* Makes a contact from a pin an ordinary one, with the default fades. */
void pt_contact_detach_from_keys(pt_contact *contact);

static inline float pt_contact_length(const pt_contact *contact)
{
    return contact->range.last - contact->range.first;
}

/* The part of the range in which the foot does not roll. Its start is the anchor time. */
pt_time_range pt_contact_flat_range(const pt_contact *contact);

/* Cuts a contact down to the part of it that is in a range. The caller corrects `offset` and `turn`. */
void pt_contact_clip(pt_contact *contact, pt_time_range range);

/* Whether the numbers are in range, and the order is as described above. */
bool pt_contacts_are_valid(const pt_contact *contacts);

bool pt_contacts_equal(const pt_contact *a, const pt_contact *b);

/* The index of the bone's first contact that starts after a time, or of the place where that would be. */
int pt_contacts_after(const pt_contact *contacts, const char *bone, float time);

/* The index after the last contact that has the same bone as `contacts[index]`. */
int pt_contacts_end_of_bone(const pt_contact *contacts, int index);

/* The index of the bone's last contact whose range contains the time, or -1. One with a length wins. */
int pt_contacts_find(const pt_contact *contacts, const char *bone, float time);

/* The functions below replace *contacts with the result, and are false if memory runs out. */

/* Adds a contact, and retains its links. It replaces what the bone's other contacts have in its range. */
bool pt_contacts_add(const pt_contact **contacts, const pt_contact *contact);

bool pt_contacts_remove(const pt_contact **contacts, int index);

/* Removes a range from the bone's contacts, which may shorten or split them. The name is a block. */
bool pt_contacts_clear(const pt_contact **contacts, const char *bone, pt_time_range range);

/* Adds a contact at the end, and retains its links. The caller then calls pt_contacts_sort. */
bool pt_contacts_append(const pt_contact **contacts, const pt_contact *contact);

/* Restores the order after names or times have changed. Of two contacts that overlap, the earlier is
 * shortened. A contact with a reversed range is dropped, and so is one with no length unless it is from a
 * pin. */
bool pt_contacts_sort(const pt_contact **contacts);

/* Changes a contact, whose links it owns. False drops the contact. */
typedef bool pt_contact_mapping(const void *context, pt_contact *contact);

/* Maps every contact, and sorts the result. */
bool pt_contacts_map(const pt_contact **contacts, pt_contact_mapping *mapping, const void *context);

#endif
