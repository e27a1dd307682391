/* Moving a point of the motion path while the playhead stays where it is. A joint is solved by IK at the
 * point's time, and the bones that this rotates are keyed there. An object gets a key of its position. */
#ifndef PT_EDITOR_VIEW_PATH_DRAGGING_H
#define PT_EDITOR_VIEW_PATH_DRAGGING_H

#include "editor/editor.h"

typedef struct pt_path_move {
    float time;
    pt_vec3 vector; /* in world space: a position, or an offset from the last target */
    bool is_offset;
    float ease; /* seconds on each side over which the change fades out; 0 changes one key */
} pt_path_move;

/* The unkeyed edits stay, unless the point is at the playhead, where they are keyed along with the move. */
pt_status pt_editor_move_path_point(pt_editor *editor, const pt_path_move *move, pt_error *error);

#endif
