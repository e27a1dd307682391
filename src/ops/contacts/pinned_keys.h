/* Contacts from pins. A key that is stored while a joint is pinned is marked by a contact with no length.
 * From there the contact grows over the neighbouring keys that have the joint in the same place, and after
 * every edit of the keys it is fitted to them again. All are for an object's current action. */
#ifndef PT_OPS_CONTACTS_PINNED_KEYS_H
#define PT_OPS_CONTACTS_PINNED_KEYS_H

#include "model/bone_mask.h"
#include "model/document.h"

/* For a pose that has just been keyed: marks the key for each pinned joint whose limb the mask selects, and
 * ends the contacts of the joints that the key has elsewhere. */
pt_status pt_note_pinned_key(const pt_document **document, int object, const pt_bone_mask *mask, float time,
                             pt_error *error);

/* Gives a joint a contact, as if it had been pinned, if two keys have it in one place and it strays between
 * them. Sets *is_same to whether the keys have it in one place. */
pt_status pt_hold_between_keys(const pt_document **document, pt_bone_handle joint, pt_time_range keys,
                               bool holds_rotation, bool *is_same, pt_error *error);

/* For a new key within a bone's contact from a pin: makes the key an end of two contacts, so that fitting
 * checks it. */
pt_status pt_cut_pinned_contact(const pt_document **document, int object, const char *bone, float time,
                                pt_error *error);

/* Fits the contacts from pins to the keys. Leaves the document as it is if they fit. */
pt_status pt_fit_pinned_contacts(const pt_document **document, int object, pt_error *error);

#endif
