/* Contacts for motion that has been mirrored or given other travel. A function that returns a
 * bool is false if memory runs out. */
#ifndef PT_OPS_CONTACTS_CONVERSION_H
#define PT_OPS_CONTACTS_CONVERSION_H

#include "humanoid/mirror.h"
#include "model/document.h"

bool pt_contacts_mirror(const pt_contact **contacts, const pt_mirror *mirror);

/* Whether any action has a contact on another object. */
bool pt_document_has_contacts_on_props(const pt_document *document);

/* After the travel of an object's current action has changed since `before`: the ground under each of its
 * contacts moves by the same change. */
pt_status pt_contacts_follow_travel(const pt_document **document, const pt_document *before, int object,
                                    pt_error *error);

#endif
