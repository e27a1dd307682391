/* Onion skinning and motion paths. With `dots` the picture is a layer of marks for braille. */
#ifndef PT_RENDER_OVERLAY_GHOSTS_AND_PATH_H
#define PT_RENDER_OVERLAY_GHOSTS_AND_PATH_H

#include "render/renderer.h"

typedef struct pt_motion_view {
    const pt_document *document;
    int object; /* the moving object; its unkeyed edits are left out */
    float time;
    const pt_draw_list *studio;
    bool dots;
    pt_picture *picture;
    const float *depths; /* of the picture's pixels; ghosts need them */
    int samples;         /* that the picture was rendered with */
} pt_motion_view;

/* Draws the silhouettes of the previous and the next keyframe. The renderer is scratch. */
pt_status pt_motion_draw_ghosts(const pt_motion_view *view, pt_renderer *renderer, pt_error *error);

/* Draws a joint's path through the current action, with a dot at each keyframe. */
pt_status pt_motion_draw_path(const pt_motion_view *view, int joint, pt_error *error);

#endif
