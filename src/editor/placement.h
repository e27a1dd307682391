/* Where the active object stands. A place is that of its model space in the world, whatever it hangs from. */
#ifndef PT_EDITOR_PLACEMENT_H
#define PT_EDITOR_PLACEMENT_H

#include "editor/editor.h"

pt_status pt_editor_object_transform(pt_editor *editor, pt_transform *place, pt_error *error);

/* Its pins and poles come along. */
pt_status pt_editor_set_object_transform(pt_editor *editor, const pt_transform *place, pt_error *error);

/* From a bone or an object, or with NULL from nothing. It stays where it is, unless it snaps to the holder.
 */
pt_status pt_editor_set_object_parent(pt_editor *editor, const pt_bone_handle *holder, bool snaps,
                                      pt_error *error);

#endif
