/* Copying the dope sheet's selected keys. A contact is copied if both its ends are selected. */
#ifndef PT_EDITOR_KEYS_SHEET_CLIPBOARD_H
#define PT_EDITOR_KEYS_SHEET_CLIPBOARD_H

#include "editor/editor.h"

pt_status pt_editor_copy_selected_keys(pt_editor *editor, pt_error *error);

/* Puts the earliest copied key at a time. Keys go to the current action of the object that they came from.
 * They replace the keys that they cover, tell the user so, and become the selection. */
pt_status pt_editor_paste_copied_keys(pt_editor *editor, float time, pt_error *error);

/* Copying and pasting in one, which leaves the copied keys as they are. */
pt_status pt_editor_duplicate_selected_keys(pt_editor *editor, float time, pt_error *error);

#endif
