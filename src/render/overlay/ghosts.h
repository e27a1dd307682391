/* Onion skinning. With `dots` the picture is a layer of marks for braille. */
#ifndef PT_RENDER_OVERLAY_GHOSTS_H
#define PT_RENDER_OVERLAY_GHOSTS_H

#include "render/renderer.h"

/* For times before the current time, and after. */
extern const pt_rgba pt_past_and_future_colours[2];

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

#endif
