/* The motion path: where the active joint, or in object mode the active object, is at the times around the
 * playhead. Unkeyed edits count as a key at the playhead, except in a dense action. */
#ifndef PT_EDITOR_VIEW_MOTION_PATH_H
#define PT_EDITOR_VIEW_MOTION_PATH_H

#include "editor/editor.h"
#include "render/overlay/path_line.h"

enum { PT_MAX_PATH_SECONDS = 10 }; /* on each side of the playhead */

/* A zeroed path is empty. It remembers what it was traced from, so an update evaluates only new times. */
typedef struct pt_motion_path {
    pt_path_point *points; /* owned; in the order of their times */
    int count;
    int evaluations; /* that the last update made */

    pt_bone_handle subject;    /* its bone is PT_NO_BONE for an object */
    const pt_document *source; /* owned: the editor's document */
    const pt_document *traced; /* owned: `source` with its unkeyed edits keyed or dropped */
    float edit_time;           /* at which the edits were keyed; NaN if they were not */
} pt_motion_path;

void pt_motion_path_release(pt_motion_path *path);

/* Leaves the path empty in edit mode, and where nothing is animated. */
pt_status pt_motion_path_update(pt_motion_path *path, const pt_editor *editor, pt_error *error);

/* The index of the key nearest to a time, or -1 if the path has no key. */
int pt_motion_path_nearest_key(const pt_motion_path *path, float time);

/* The editor's window, or the one that suits the action if the user has set none. */
pt_path_window pt_editor_path_window(const pt_editor *editor);

/* Whether the path has a key on every frame around a time, as captured motion has. */
bool pt_editor_path_is_dense_at(const pt_editor *editor, float time);

#endif
