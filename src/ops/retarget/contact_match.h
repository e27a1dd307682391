/* Bringing an action's contacts to another rig. */
#ifndef PT_OPS_RETARGET_CONTACT_MATCH_H
#define PT_OPS_RETARGET_CONTACT_MATCH_H

#include "model/armature.h"
#include "model/contact.h"

/* Turns contacts of `source` into those of the matching joints of `character`, for keys into which their
 * effect has been baked. They then keep the character's feet from sliding too. Contacts on props are left
 * out, and so are those from pins, as the pins themselves are. False if memory runs out. */
bool pt_contacts_retarget(const pt_contact **contacts, const pt_armature *source,
                          const pt_armature *character);

#endif
