/* Making or repairing the active object's whole armature. Each function tells the user the result. */
#ifndef PT_EDITOR_RIGGING_AUTOMATIC_RIG_H
#define PT_EDITOR_RIGGING_AUTOMATIC_RIG_H

#include "editor/editor.h"
#include "humanoid/bone_map.h"

/* Fits the mannequin's skeleton inside the mesh, in place of any joints that the object has. */
pt_status pt_editor_fit_skeleton(pt_editor *editor, bool with_fingers, pt_error *error);

/* Parents the body's detached parts where they belong, as opening a model does. */
pt_status pt_editor_join_detached_parts(pt_editor *editor, pt_error *error);

/* Sets which joints make the humanoid. With NULL the map is detected anew. */
pt_status pt_editor_set_bone_map(pt_editor *editor, const pt_bone_map *map, pt_error *error);

#endif
