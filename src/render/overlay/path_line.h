/* Drawing a motion path: a line with a dot on each frame and a mark on each key. */
#ifndef PT_RENDER_OVERLAY_PATH_LINE_H
#define PT_RENDER_OVERLAY_PATH_LINE_H

#include "render/overlay/gizmos.h"

typedef struct pt_path_point {
    float time;
    pt_vec3 position; /* in world space */
    bool is_frame, is_key;
    bool is_dense; /* the key is one of a run that has a key on every frame */
} pt_path_point;

/* The points are in the order of their times. `selected` is an index, or -1. */
void pt_path_line_draw(const pt_gizmo_canvas *canvas, const pt_path_point *points, int count, float now,
                       int selected);

#endif
