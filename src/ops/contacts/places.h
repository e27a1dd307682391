/* Keeping contacts in their places. A contact's place follows from the action's pose at its anchor time, so
 * an edit that changes that time or that pose, and means to leave the place alone, goes through here. All are
 * for an object's current action. */
#ifndef PT_OPS_CONTACTS_PLACES_H
#define PT_OPS_CONTACTS_PLACES_H

#include "eval/contacts/probe.h"

/* The contacts of an object's current action; NULL if it has none. */
const pt_contact *pt_document_contacts_of(const pt_document *document, int object);

/* The link to those contacts, made writable. NULL if memory runs out. */
const pt_contact **pt_document_edit_contacts(const pt_document **document, int object);

/* Sets a contact's place to where its joint is in `seen`, an evaluation at its anchor time. */
pt_status pt_contact_place_as_seen(pt_contact *contact, const pt_document *document, int object,
                                   const pt_evaluation *seen, pt_error *error);

/* For a contact that starts with a roll, and has its place from its anchor time: moves the place so that the
 * pivot is where it is in `seen`, an evaluation at the contact's start. The foot then rolls to the more level
 * of its two rotations. */
pt_status pt_contact_land_as_seen(pt_contact *contact, const pt_document *document, int object,
                                  const pt_evaluation *seen, pt_error *error);

/* Moves and turns a contact's place, by world amounts at the time of the evaluation `seen`. */
pt_status pt_contact_move_place(pt_contact *contact, const pt_document *document, int object,
                                const pt_evaluation *seen, pt_vec3 shift, pt_quat turn, pt_error *error);

/* Gives a contact the place that another has at the first one's anchor time. */
pt_status pt_contact_inherit_place(pt_contact *part, const pt_contact *whole, const pt_document *document,
                                   int object, pt_error *error);

/* Splits in two, with no change of the motion, each contact that runs across an end of the range. `bone` may
 * be NULL for all. */
pt_status pt_split_contacts(const pt_document **document, int object, const char *bone, pt_time_range range,
                            pt_error *error);

/* Removes a range from a bone's contacts. What is left of them stays in its place. The name is a block. */
pt_status pt_clear_contacts(const pt_document **document, int object, const char *bone, pt_time_range range,
                            pt_error *error);

/* After keys have changed: gives each contact of any object that acts in the range the place that it had in
 * `before`. */
pt_status pt_keep_contact_places(const pt_document **document, const pt_document *before, pt_time_range range,
                                 pt_error *error);

#endif
