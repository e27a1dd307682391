/* Posing and keying a character that has contacts. Moving a planted joint moves its contact, as it would move
 * a pin, and a key leaves every contact where it is seen. */
#ifndef PT_EDITOR_CONTACTS_PLANTED_POSING_H
#define PT_EDITOR_CONTACTS_PLANTED_POSING_H

#include "editor/editor.h"

/* Call before moving or turning a joint of the active object by world amounts, with the editor evaluated. If
 * a contact that the user planted holds the joint, this moves that contact and sets *is_done. Any other
 * contact lets go until the time changes, and the editor is evaluated again. */
pt_status pt_editor_move_planted_joint(pt_editor *editor, int joint, pt_vec3 shift, pt_quat turn,
                                       bool *is_done, pt_error *error);

/* For an edit that poses the legs anew: every contact from a pin on a humanoid's feet or toes lets go until
 * the time changes. Evaluates the editor. */
pt_status pt_editor_let_go_of_feet(pt_editor *editor, pt_error *error);

/* After the active object's pose, which `before` showed at the current time, has been keyed at `time`. */
pt_status pt_editor_update_contacts_for_key(pt_editor *editor, const pt_document *before,
                                            const pt_bone_mask *mask, float time, pt_error *error);

/* After any edit: fits the contacts from pins to the keys, in each current action whose keys have changed. */
pt_status pt_editor_fit_contacts_to_keys(pt_editor *editor, const pt_document *before, pt_error *error);

#endif
