/* Copying, pasting and trimming contacts along with the keys of the current action. */
#ifndef PT_EDITOR_CONTACTS_CONTACT_CLIPBOARD_H
#define PT_EDITOR_CONTACTS_CONTACT_CLIPBOARD_H

#include "editor/editor.h"

/* Fills the clipboard's contacts, after its keys. A single pose has none, and gets its limbs as the contacts
 * hold them. */
pt_status pt_editor_copy_contacts(pt_editor *editor, const pt_key_selection *keys, pt_error *error);

/* Call before the curves `pasted` go to a time. Replaces the contacts of the limbs that they move by the
 * clipboard's. */
pt_status pt_editor_paste_contacts(pt_editor *editor, const pt_curve *pasted, float time, bool mirrors,
                                   pt_error *error);

/* Call before the shot is trimmed to a range, so that the contacts that are cut stay in their places. */
pt_status pt_editor_split_shot_contacts(pt_editor *editor, pt_time_range range, pt_error *error);

#endif
