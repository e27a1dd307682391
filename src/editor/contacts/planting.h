/* Making and changing the contacts of the active object's current action. */
#ifndef PT_EDITOR_CONTACTS_PLANTING_H
#define PT_EDITOR_CONTACTS_PLANTING_H

#include "editor/editor.h"

/* Adds a contact, whose names it borrows, at the place where its joint is seen at its start. It
 * replaces what the joint's other contacts have in its range. Warns of frames in which the limb does not
 * reach. */
pt_status pt_editor_plant(pt_editor *editor, const pt_contact *contact, pt_error *error);

/* The index of a joint's contact at a time. Fails if there is none. */
pt_status pt_editor_find_contact(const pt_editor *editor, int joint, float time, int *index, pt_error *error);

/* Replaces a contact by a changed copy. It stays in its place unless its start or its carrier has changed. */
pt_status pt_editor_change_contact(pt_editor *editor, int index, const pt_contact *changed, pt_error *error);

/* Removes a range from the contacts of a joint, or of all joints for PT_NO_BONE. For a single time, removes
 * the whole contacts that are there. Fails if that removes nothing. */
pt_status pt_editor_unplant(pt_editor *editor, int joint, pt_time_range range, pt_error *error);

/* Ends the joint's contact at the current time, or else starts one there that has no end yet. */
pt_status pt_editor_toggle_plant(pt_editor *editor, int joint, pt_error *error);

#endif
