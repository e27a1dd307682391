/* Editing contacts in time, along with the keys. A selection selects the contacts of its mask's joints. Each
 * edit replaces *contacts with the result, and is false if memory runs out. */
#ifndef PT_ANIM_CONTACT_EDIT_H
#define PT_ANIM_CONTACT_EDIT_H

#include "anim/key_selection.h"
#include "model/contact.h"

/* Stretches the selection's range, which must have a length, to end at `new_last`. Later times keep their
 * distance from it. */
bool pt_contacts_retime(const pt_contact **contacts, const pt_key_selection *selection, float new_last);

/* Takes each end of a contact that lies in the selection's range from `time` to `time * scale + offset`. */
bool pt_contacts_move(const pt_contact **contacts, const pt_key_selection *selection, float scale,
                      float offset);

/* Leaves only the selected contacts' parts in the range, moved so that the range starts at 0. */
bool pt_contacts_crop(const pt_contact **contacts, const pt_key_selection *selection);

#endif
