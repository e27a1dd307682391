/* Mirroring the turns that unkeyed edits have recorded. */
#ifndef PT_EDITOR_CURVES_TURN_MIRRORING_H
#define PT_EDITOR_CURVES_TURN_MIRRORING_H

#include "editor/editor.h"
#include "humanoid/mirror.h"

/* After a pose has been mirrored: gives the twin of each bone that `sources` flags the reflection of the
 * turns that the bone had in `edits`. */
pt_status pt_editor_mirror_turns(pt_editor *editor, const pt_mirror *mirror, const bool *sources,
                                 const pt_curve *edits, pt_error *error);

#endif
