/* Mirroring the poses of the active object's B-Bones, as unkeyed edits. */
#ifndef PT_EDITOR_RIGGING_BEND_MIRRORING_H
#define PT_EDITOR_RIGGING_BEND_MIRRORING_H

#include "editor/editor.h"
#include "humanoid/mirror.h"

/* Gives the twin of each bone that is flagged in `sources` that bone's bend, mirrored. */
pt_status pt_editor_mirror_bends(pt_editor *editor, const pt_mirror *mirror, const bool *sources,
                                 pt_error *error);

/* Repeats on the other side each edit of a bend that the object did not have `before`. */
pt_status pt_editor_mirror_new_bends(pt_editor *editor, const pt_mirror *mirror, const pt_object *before,
                                     pt_error *error);

#endif
