/* Keying the active object's placement. */
#ifndef PT_EDITOR_SHOT_OBJECT_KEYS_H
#define PT_EDITOR_SHOT_OBJECT_KEYS_H

#include "editor/keying.h"

/* Stores the placement that is seen now, at a time. For a prop, also stores its unkeyed edits, and for a
 * carried prop only those. A prop's action joins the shot that the other objects play. */
pt_status pt_editor_store_placement_key(pt_editor *editor, float time, pt_error *error);

/* pt_editor_store_placement_key, which also goes to the key's time or advances, and tells the user. The
 * request has no mask. */
pt_status pt_editor_key_object(pt_editor *editor, const pt_key_request *request, pt_error *error);

/* Fails if the edit since `before` has changed only a key at which the active object is let go. The holder
 * would put that key back. */
pt_status pt_editor_check_release_keys(const pt_editor *editor, const pt_document *before, pt_error *error);

#endif
