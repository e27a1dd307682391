/* Hiding and showing the active object's meshes. Meshes on one node are hidden together. */
#ifndef PT_EDITOR_MESHES_VISIBILITY_H
#define PT_EDITOR_MESHES_VISIBILITY_H

#include "editor/editor.h"

/* Flags the bindings of the active object that a name means: the node with that name, or else the meshes with
 * it, or else every mesh for "all", or else the nodes and meshes that match it as a shell pattern in any
 * letter case. Other flags are left as they are. Fails if nothing matches, and suggests the nearest name. */
pt_status pt_editor_match_meshes(const pt_editor *editor, const char *name, bool *chosen, pt_error *error);

/* `chosen` has a flag for each binding. Without `keys` this is pt_editor_set_property. With it the change is
 * a key at the current time, and a mesh that had no keys stays as it was until then. Tells the user the
 * result. */
pt_status pt_editor_hide_meshes(pt_editor *editor, const bool *chosen, bool hides, bool keys,
                                pt_error *error);

#endif
